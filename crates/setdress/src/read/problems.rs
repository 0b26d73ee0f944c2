//! Gathers what is wrong with input, and words the mistakes that several formats share.

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::BTreeSet,
};

use setdress_core::{Origin, Problem, Severity};

use super::budget::{Amount, Budget};

/// How deep tables, lists, brackets and operators may nest.
pub const MAX_DEPTH: usize = 100;
pub const BACKSLASH_HINT: &str = "write `/` in a path, or `\\\\` for a backslash";

/// Ends the warning for an unknown field.
pub const IGNORED: &str = ", so it is ignored";

/// Past this many errors, or warnings, the rest of them are dropped.
const MAX_KEPT: usize = 1000;

/// Each problem once, though a shared table is read wherever it is used.
#[derive(Default)]
pub struct Problems {
    errors: RefCell<BTreeSet<Problem>>,
    warnings: RefCell<BTreeSet<Problem>>,
    added: Cell<usize>,
    budget: RefCell<Budget>,
    /// The limit that was passed. Nothing more is read, so later problems would only be its echoes.
    passed: OnceCell<Problem>,
}

impl Problems {
    pub fn add(&self, problem: Problem) {
        self.added.set(self.added.get() + 1);
        let mut kept = if problem.severity == Severity::Error { &self.errors } else { &self.warnings }.borrow_mut();
        if kept.len() < MAX_KEPT && self.passed.get().is_none() {
            kept.insert(problem);
        }
    }

    /// Keeps the error, if it is one.
    pub fn note<T>(&self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    /// Counts what is at `origin` towards a limit. The first refusal is kept, and answers every later call.
    pub fn spend(&self, amount: Amount, count: usize, origin: &Origin) -> Result<(), Problem> {
        if let Err(problem) = self.budget.borrow_mut().spend(amount, count) {
            let problem = problem.at(origin);
            self.add(problem.clone());
            self.passed.get_or_init(|| problem);
        }
        self.passed.get().cloned().map_or(Ok(()), Err)
    }

    /// Whether there are so many, repeats included, that more warnings and hints are not worth working out.
    pub fn is_flooded(&self) -> bool {
        self.added.get() > MAX_KEPT
    }

    /// The warnings, or if there is an error the errors and then the warnings. Each kind is in order of place.
    pub fn finish(self) -> Result<Vec<Problem>, Vec<Problem>> {
        let (errors, warnings) = (self.errors.into_inner(), self.warnings.into_inner());
        if errors.is_empty() { Ok(Vec::from_iter(warnings)) } else { Err(errors.into_iter().chain(warnings).collect()) }
    }
}

pub fn too_deep() -> Problem {
    Problem::error(format!("this nests more than {MAX_DEPTH} deep"))
}

/// `what` is for example "a rule".
pub fn unknown_field(key: &str, what: &str, known: &[&str]) -> Problem {
    let problem = Problem::warning(format!("{what} has no field `{key:.60}`{IGNORED}"));
    problem.suggest(key, known.iter().copied())
}

pub fn repeated(key: &str, earlier_line: u32) -> Problem {
    Problem::warning(format!("`{key:.60}` is given twice, so the one on line {earlier_line} is ignored"))
}

/// A character that begins no token.
pub fn stray(character: char) -> Problem {
    let problem = Problem::error(format!("unexpected character `{character}` (U+{:04X})", u32::from(character)));
    match character {
        '“' | '”' | '„' | '‘' | '’' | '`' => problem.hint("use straight quotes"),
        '–' | '—' | '−' => problem.hint("use a plain `-`"),
        _ if character.is_whitespace() => problem.hint("use a plain space"),
        _ => problem,
    }
}

/// Puts a field's key before a message that ends the sentence.
pub fn about(key: &str, problem: Problem) -> Problem {
    Problem { message: format!("`{key:.60}` {}", problem.message), ..problem }
}
