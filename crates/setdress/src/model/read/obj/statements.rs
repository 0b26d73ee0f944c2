//! The line syntax that .obj and .mtl files share.

use std::path::Path;

use setdress_core::{Origin, Place, Problem};
use smol_str::StrExt;

use crate::model::read::Result;

/// Hands each statement's line, keyword in lower case and remainder to `take`. A problem with no place is put on that line.
pub fn each(bytes: &[u8], path: &Path, mut take: impl FnMut(u32, &str, &str) -> Result<()>) -> Result<()> {
    // The formats name no encoding. Only comments and names can hold what does not decode.
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let mut lines = (1..).zip(text.split(line_end).map(str::trim_ascii));
    while let Some((number, mut line)) = lines.next() {
        if line.starts_with('#') {
            continue;
        }
        let mut joined = String::new();
        if line.ends_with('\\') {
            while let Some(start) = line.strip_suffix('\\') {
                joined.extend([start, " "]);
                line = lines.next().map_or("", |(_, next)| next);
            }
            joined.push_str(line);
            line = joined.trim_ascii();
        }
        let (keyword, rest) = first_word(line);
        let keyword = keyword.to_ascii_lowercase_smolstr();
        take(number, &keyword, rest).map_err(|problem| on_line(problem, path, number))?;
    }
    Ok(())
}

pub fn on_line(problem: Problem, path: &Path, line: u32) -> Problem {
    match problem.place {
        Place::Nowhere => problem.at(&Origin { file: path.display().to_string().into(), line, column: 1 }),
        _ => problem,
    }
}

/// The first word, and what follows it.
pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

/// The words before any comment.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
}

/// Up to `N` finite numbers, and how many there were. Fewer than `least` are refused.
pub fn numbers<const N: usize>(text: &str, least: usize) -> Result<([f32; N], usize)> {
    let (mut values, mut count) = ([0.0; N], 0);
    for (value, word) in values.iter_mut().zip(words(text)) {
        let number = word.parse().ok().filter(|number: &f32| number.is_finite());
        *value = number.ok_or_else(|| Problem::error(format!("`{word:.40}` is not a finite number")))?;
        count += 1;
    }
    if count < least {
        return Err(Problem::error(format!("the line is cut short: it has {count} of {least} numbers")));
    }
    Ok((values, count))
}
