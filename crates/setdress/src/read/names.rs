//! Names, piece paths and keywords as people type them. Each message ends a sentence that begins with the field.

use setdress_core::{Name, Problem, content::LevelPick};
use smol_str::StrExt;
use unicode_normalization::UnicodeNormalization;

use super::BACKSLASH_HINT;

/// In bytes.
pub const MAX_LENGTH: usize = 1000;
/// The most names in one list. Each may be compared with every piece.
const MAX_NAMES: usize = 1000;

/// With each accented letter as one character, where macOS may write two.
pub fn composed(text: Name) -> Name {
    if text.is_ascii() { text } else { text.nfc().collect() }
}

/// What names that differ only in letter case have in common.
pub fn folded(name: &str) -> Name {
    composed(name.to_lowercase_smolstr())
}

pub fn name(text: impl Into<Name>) -> Result<Name, Problem> {
    file_path(text.into()).map(composed)
}

/// As [`name`], but with its accents as typed, since a file system may tell them apart.
pub fn file_path(text: Name) -> Result<Name, Problem> {
    if text.len() > MAX_LENGTH {
        return Err(Problem::error(format!("is over {MAX_LENGTH} bytes long")));
    }
    let trimmed = text.trim();
    if trimmed.is_empty() {
        Err(Problem::error("is empty"))
    } else if let Some(control) = trimmed.bytes().find(u8::is_ascii_control) {
        Err(Problem::error(format!("holds the control character {:?}", char::from(control))).hint(BACKSLASH_HINT))
    } else {
        Ok(if trimmed.len() == text.len() { text } else { trimmed.into() })
    }
}

/// Refuses a list of `count` names that is too long.
pub fn few(count: usize) -> Result<(), Problem> {
    match count {
        ..=MAX_NAMES => Ok(()),
        _ => Err(Problem::error(format!("has {count} names, and the limit is {MAX_NAMES}"))),
    }
}

/// Either slash divides segments, and spaces around them do not count.
pub fn piece_path(text: impl Into<Name>) -> Result<Name, Problem> {
    let text = name(text)?;
    let tidy = |segment: &[u8]| !segment.is_empty() && segment.trim_ascii() == segment && !segment.contains(&b'\\');
    if text.as_bytes().split(|byte| *byte == b'/').all(tidy) {
        return Ok(text);
    }
    let segments: Vec<_> = text.split(['/', '\\']).map(str::trim).filter(|segment| !segment.is_empty()).collect();
    name(segments.join("/"))
}

/// Matches in any letter case, and with `_` or a space for `-`.
pub fn keyword<T: Copy>(text: &str, known: &[(&str, T)]) -> Result<T, Problem> {
    let plain = |byte: u8| if matches!(byte, b'_' | b' ') { b'-' } else { byte.to_ascii_lowercase() };
    let found = known.iter().find(|(word, _)| word.bytes().map(plain).eq(text.trim().bytes().map(plain)));
    found.map(|(_, meaning)| *meaning).ok_or_else(|| {
        let words: Vec<_> = known.iter().map(|(word, _)| *word).collect();
        let problem = Problem::error(format!("cannot be \"{text:.60}\"")).hint(format!("use {}", words.join(", ")));
        problem.suggest(text, words)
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
