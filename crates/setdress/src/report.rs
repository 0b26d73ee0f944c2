//! Shows problems to people and to programs.

use std::{
    collections::BTreeMap,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use serde::Serialize;
use setdress_core::{Origin, Place, Problem, Severity};
use unicode_width::UnicodeWidthStr;

use crate::{files, read, scene_file};

/// How many characters of a long line are shown on each side of the caret.
const REACH: usize = 80;

/// The texts that problems point into, by the file names in their origins.
///
/// A file that it was not given is looked for in the built-in mod and on disk, so the default serves for a failed load.
#[derive(Debug, Default)]
pub struct Sources(Mutex<BTreeMap<Arc<str>, Option<Arc<str>>>>);

impl Sources {
    /// With the text files of those mods that are in memory, for the problems of a failed load.
    pub fn of(mods: &[read::ModSource]) -> Self {
        let mut sources = Self::default();
        for source in mods.iter().filter(|source| matches!(source, read::ModSource::Memory { .. })) {
            source.texts().for_each(|(name, text)| sources.insert(name, text));
        }
        sources
    }

    /// Adds a text, as is needed for one that is not on disk.
    pub fn insert(&mut self, file: impl Into<Arc<str>>, text: impl Into<Arc<str>>) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).insert(file.into(), Some(text.into()));
    }

    /// The text of a file, if it can be had.
    pub fn text(&self, file: &str) -> Option<Arc<str>> {
        let find = || match file.strip_prefix(read::BUILTIN).and_then(|path| path.strip_prefix('/')) {
            Some(path) => setdress_kit::files().find(|file| file.0 == path).map(|file| file.1.into()),
            None => files::read_text(Path::new(file), scene_file::MAX_BYTES).ok().map(Into::into),
        };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(file.into()).or_insert_with(find).clone()
    }
}

/// A problem with its place, source line and hint, as lines for a terminal. The last has no line ending.
///
/// ```text
/// warning: a rule has no field `CUONT`, so it is ignored
///  --> Rooms/Dressing/home.uldressing:4:16
///   |
/// 4 | { ID = "desk", CUONT = 3 },
///   |                ^
///   = hint: did you mean `COUNT`?
/// ```
pub fn render(problem: &Problem, sources: &Sources, colour: bool) -> String {
    let Record { severity, message, hint, .. } = Record::from(problem);
    let paint = |style: &str, text: &str| if colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() };
    let accent = if problem.severity == Severity::Error { "1;31" } else { "1;33" };
    let origin = origin(problem);
    let number = origin.map_or(0, |origin| origin.line).to_string();
    let gutter = |mark: &str| paint("1;34", &format!("{:width$}{mark}", "", width = number.len()));

    let mut lines = vec![format!("{}: {}", paint(accent, severity), paint("1", &harmless(&message)))];
    if let Some(origin) = origin {
        lines.push(format!("{} {}", gutter("-->"), harmless(&origin.to_string())));
    }
    if let Some((before, after)) = origin.and_then(|origin| excerpt(origin, sources)) {
        lines.push(gutter(" |"));
        lines.push(format!("{} {before}{after}", paint("1;34", &format!("{number} |"))));
        lines.push(format!("{} {}{}", gutter(" |"), " ".repeat(before.width()), paint(accent, "^")));
    }
    lines.extend(hint.map(|hint| format!("{} hint: {}", gutter(" ="), harmless(hint))));
    lines.join("\n")
}

/// As [`render`] with no colour, for a problem that may lie in one of some named `texts` or else in `sources`.
pub fn quoting(problem: &Problem, texts: &[(&str, &str)], sources: &Sources) -> String {
    let (file, mut own) = (origin(problem).map(|origin| &*origin.file), Sources::default());
    let text = texts.iter().find(|(name, _)| file == Some(name)).inspect(|(name, text)| own.insert(*name, *text));
    render(problem, if text.is_some() { &own } else { sources }, false)
}

/// The line at `origin`, in two at its column.
fn excerpt(origin: &Origin, sources: &Sources) -> Option<(String, String)> {
    let index = origin.line.checked_sub(1)?;
    let text = sources.text(&origin.file)?;
    let line = read::unmarked(&text).lines().nth(index as usize)?;
    let column = line.char_indices().nth(origin.column.saturating_sub(1) as usize).map_or(line.len(), |found| found.0);
    let (before, after) = line.split_at(column);
    let before = match before.trim_start().char_indices().nth_back(REACH) {
        Some((start, _)) => format!("...{}", &before.trim_start()[start..]),
        None => before.trim_start().to_owned(),
    };
    let after = after.char_indices().nth(REACH).map_or(after.to_owned(), |(end, _)| format!("{}...", &after[..end]));
    Some((harmless(&before), harmless(after.trim_end())))
}

/// Without the characters that steer a terminal or reorder what it shows.
pub(crate) fn harmless(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', " ").replace(steers, "\u{fffd}")
}

/// Where to look a mistake up, when its message already says what is expected.
fn reference(file: &str) -> Option<&'static str> {
    let file = file.to_lowercase().replace('\\', "/");
    let folder = file.rsplit('/').nth(1);
    Some(match file.rsplit_once('.')?.1 {
        "uldressing" => "docs/rules.md lists the fields of rules and entries, with their defaults",
        "ulshop" | "ulitem" => "docs/shops.md lists the fields of shops and items",
        "json" if folder == Some("items") => "docs/shops.md describes this file",
        "ulroom" => "docs/mods.md lists the fields of a `.ulroom` file",
        "json" if folder == Some("sets") => "docs/mods.md lists the fields of sets and pieces",
        "json" => "docs/scenes.md lists the fields of a scene, and docs/saves.md those of a save",
        _ => return None,
    })
}

fn origin(problem: &Problem) -> Option<&Origin> {
    match &problem.place {
        Place::File(origin) if !origin.file.is_empty() => Some(origin),
        _ => None,
    }
}

/// A problem as `--json` prints it. What is not known is `null`.
#[derive(Clone, Debug, Serialize)]
pub struct Record<'a> {
    /// `error` or `warning`.
    pub severity: &'static str,
    /// The cause, after the path in the scene if that has not been turned into a position.
    pub message: String,
    /// What to try.
    pub hint: Option<&'a str>,
    /// As the user would name it.
    pub file: Option<&'a str>,
    /// Counted from 1.
    pub line: Option<u32>,
    /// In characters, counted from 1.
    pub column: Option<u32>,
}

impl<'a> From<&'a Problem> for Record<'a> {
    fn from(problem: &'a Problem) -> Self {
        let position = origin(problem).filter(|origin| origin.line > 0);
        Self {
            severity: if problem.severity == Severity::Error { "error" } else { "warning" },
            message: match problem.place {
                Place::Scene(_) => Problem { hint: None, ..problem.clone() }.to_string(),
                _ => problem.message.clone(),
            },
            hint: problem.hint.as_deref().or_else(|| position.and_then(|origin| reference(&origin.file))),
            file: origin(problem).map(|origin| &*origin.file),
            line: position.map(|origin| origin.line),
            column: position.map(|origin| origin.column),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rendered(text: &str, line: u32, column: u32) -> String {
        let mut sources = Sources::default();
        sources.insert("a.json", text);
        let problem = Problem::warning("odd\x1b[2J").at(&Origin { file: "a.json".into(), line, column }).hint("try");
        render(&problem, &sources, false)
    }

    #[test]
    fn the_caret_stands_under_the_column_and_control_characters_go() {
        let expected = "warning: odd\u{fffd}[2J\n --> a.json:2:5\n  |\n2 | 机 \u{fffd}x y\n  |     ^\n  = hint: try";
        assert_eq!(rendered("first\r\n\t机\t\x07x y\r\n", 2, 5), expected);
    }

    #[test]
    fn a_huge_line_is_clipped_around_the_column() {
        let shown = rendered(&format!("{0}X{0}", "é".repeat(100_000)), 1, 100_001);
        let column = |line, mark| shown.lines().nth(line).unwrap().chars().position(|c| c == mark).unwrap();
        assert_eq!(column(3, 'X'), column(4, '^'));
        assert!(shown.len() < 600);
    }

    #[test]
    fn a_record_leaves_out_what_is_not_known() {
        let record = serde_json::to_string(&Record::from(&Problem::error("lost").in_file("a"))).unwrap();
        assert_eq!(record, r#"{"severity":"error","message":"lost","hint":null,"file":"a","line":null,"column":null}"#);
    }
}
