//! What went wrong, where, and what to try.

use std::{fmt, sync::Arc};

use crate::Name;

/// A position in a text file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    /// The file, as the user would name it. Empty for content built in memory.
    pub file: Arc<str>,
    /// Counted from 1. Zero means the file as a whole.
    pub line: u32,
    /// In characters, counted from 1.
    pub column: u32,
}

/// One step of a path into a scene, spelled as in the scene's file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// A field of an object.
    Field(Name),
    /// An element of a list.
    Index(usize),
}

/// Where a problem lies.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// In no file: a refused edit, for example.
    #[default]
    Nowhere,
    /// In a file.
    File(Origin),
    /// In the scene. Whoever read the scene can turn the path into a position.
    Scene(Vec<Step>),
}

/// Whether work can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The rest of the input is used.
    Warning,
}

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    /// Whether work can go on.
    pub severity: Severity,
    /// Where it lies.
    pub place: Place,
    /// The cause, in lower case and with no full stop.
    pub message: String,
    /// What to try.
    pub hint: Option<String>,
}

impl Problem {
    /// An error with no place yet.
    pub fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, place: Place::Nowhere, message: message.into(), hint: None }
    }

    /// A warning with no place yet.
    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    /// Places the problem in a file.
    #[must_use]
    pub fn at(self, origin: &Origin) -> Self {
        Self { place: Place::File(origin.clone()), ..self }
    }

    /// Blames a file as a whole.
    #[must_use]
    pub fn in_file(self, file: impl fmt::Display) -> Self {
        self.at(&Origin { file: file.to_string().into(), line: 0, column: 0 })
    }

    /// Puts a field before its path in the scene. A problem learns that path on the way out, from the inside.
    pub(crate) fn within(self, field: &str) -> Self {
        self.behind(Step::Field(field.into()))
    }

    pub(crate) fn at_index(self, index: usize) -> Self {
        self.behind(Step::Index(index))
    }

    fn behind(mut self, step: Step) -> Self {
        match &mut self.place {
            Place::Scene(path) => path.insert(0, step),
            Place::Nowhere => self.place = Place::Scene(vec![step]),
            Place::File(_) => {}
        }
        self
    }

    /// Says whose problem it is, unless it lies in a file of its own.
    pub(crate) fn about(self, noun: &str, id: &str) -> Self {
        if matches!(self.place, Place::File(_)) {
            self
        } else {
            Self { message: format!("in {noun} `{id}`, {}", self.message), ..self }
        }
    }

    /// Drops a path into the scene, which means nothing for an edit.
    pub(crate) fn unplaced(self) -> Self {
        if matches!(self.place, Place::Scene(_)) { Self { place: Place::Nowhere, ..self } } else { self }
    }

    /// Adds what to try.
    #[must_use]
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Suggests the known name nearest to `typed`. If none is near, the hint stays as it is.
    #[must_use]
    pub fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest_name(typed, known) {
            Some(name) => self.hint(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// As [`Problem::suggest`], unless there are so many `earlier` problems that hints are not worth their time.
    pub(crate) fn suggest_after<'a>(
        self,
        earlier: usize,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        if earlier < 100 { self.suggest(typed, known) } else { self }
    }
}

/// The known name that `typed` is most likely a slip for.
///
/// Comparing two names takes the product of their lengths, so long ones are passed over, as is the end of a long list.
fn nearest_name<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 200;
    const MOST: usize = 20_000;
    let typed = Some(typed).filter(|typed| typed.len() <= LONGEST)?.to_lowercase();
    let known = known.into_iter().take(MOST).filter(|name| name.len() <= LONGEST);
    let scored = known.map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name));
    scored
        .filter(|(score, _)| *score > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)))
        .map(|(_, name)| name)
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", self.file),
            line => write!(f, "{}:{line}:{}", self.file, self.column),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Place::File(origin) if !origin.file.is_empty() => write!(f, "{origin}: ")?,
            Place::Scene(path) => {
                write!(f, "scene")?;
                for step in path {
                    match step {
                        Step::Field(name) => write!(f, ".{name}")?,
                        Step::Index(index) => write!(f, "[{index}]")?,
                    }
                }
                write!(f, ": ")?;
            }
            _ => {}
        }
        write!(f, "{}", self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for Problem {}
