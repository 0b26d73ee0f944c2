//! Names, piece paths and keywords as people type them. Each message ends a sentence that begins with the field.

use setdress_core::{Name, Problem, content::LevelPick};
use smol_str::StrExt;

use super::BACKSLASH_HINT;

/// In bytes.
const MAX_LENGTH: usize = 1000;

/// What names that differ only in letter case have in common.
pub fn folded(name: &str) -> Name {
    name.to_lowercase_smolstr()
}

pub fn name(text: &str) -> Result<Name, Problem> {
    let text = text.trim();
    if text.is_empty() {
        Err(Problem::error("is empty"))
    } else if text.len() > MAX_LENGTH {
        Err(Problem::error(format!("is over {MAX_LENGTH} bytes long")))
    } else if let Some(control) = text.bytes().find(u8::is_ascii_control) {
        Err(Problem::error(format!("holds the control character {:?}", char::from(control))).hint(BACKSLASH_HINT))
    } else {
        Ok(text.into())
    }
}

/// Either slash divides segments, and spaces around them do not count.
pub fn piece_path(text: &str) -> Result<Name, Problem> {
    if !text.contains('\\') && text.split('/').all(|segment| !segment.is_empty() && segment.trim() == segment) {
        return name(text);
    }
    name(text)?;
    let segments: Vec<_> = text.split(['/', '\\']).map(str::trim).filter(|segment| !segment.is_empty()).collect();
    name(&segments.join("/"))
}

/// Matches in any letter case, and with `_` or a space for `-`.
pub fn keyword<T: Copy>(text: &str, known: &[(&str, T)]) -> Result<T, Problem> {
    let plain = |byte: u8| if matches!(byte, b'_' | b' ') { b'-' } else { byte.to_ascii_lowercase() };
    let found = known.iter().find(|(word, _)| word.bytes().map(plain).eq(text.trim().bytes().map(plain)));
    found.map(|(_, meaning)| *meaning).ok_or_else(|| {
        let words: Vec<_> = known.iter().map(|(word, _)| *word).collect();
        let problem = Problem::error(format!("cannot be \"{text:.60}\"")).hint(format!("use {}", words.join(", ")));
        problem.suggest(&format!("{text:.60}"), words)
    })
}

/// A keyword, or a number counted from the top.
pub fn level(text: &str) -> Result<LevelPick, Problem> {
    use LevelPick::*;
    match text.trim().parse() {
        Ok(0) => Err(Problem::error("cannot be 0").hint("levels count from 1, the highest")),
        Ok(number) => Ok(Number(number)),
        Err(_) => keyword(
            text,
            &[("top", Top), ("all", All), ("shelves", Shelves), ("bottom", Bottom), ("enclosed", Enclosed)],
        ),
    }
}
