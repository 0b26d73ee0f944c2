//! What the sections of one run share: its settings, and the table that is being printed.

use std::{mem, sync::Mutex, time::Instant};

use crate::interfaces::{Interface, Interfaces};

/// A quick run has inputs this many times smaller.
const SHRINK: usize = 20;

/// Some work. It returns the seconds that one unit of it took.
pub type Work<'a> = &'a mut dyn FnMut() -> f64;

pub struct Run {
    /// Of every generated input.
    pub seed: u64,
    pub interfaces: Interfaces,
    /// A word in the names of the features to time.
    pub feature: Option<String>,
    pub start: Instant,
    quick: bool,
    text: Mutex<String>,
}

/// What a ratio should be.
#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    /// One that the section judges: its words, and whether it is met.
    Judged(&'static str, bool),
    None,
}

impl Run {
    pub fn new(seed: u64, quick: bool, through: Vec<Interface>, feature: Option<String>) -> Self {
        println!("The seed is {seed}.");
        let interfaces = Interfaces::new(through);
        Self { seed, interfaces, feature, start: Instant::now(), quick, text: Mutex::default() }
    }

    /// How many things an input has, that in a full run has `count`.
    pub fn size(&self, count: usize) -> usize {
        if self.quick { count.div_ceil(SHRINK) } else { count }
    }

    /// The best time of each piece of work. They take turns, so that a busy spell slows them all alike.
    pub fn best<const N: usize>(&self, rounds: usize, mut works: [Work; N]) -> [f64; N] {
        let mut best = [f64::INFINITY; N];
        for _ in 0..if self.quick { 1 } else { rounds } {
            best.iter_mut().zip(&mut works).for_each(|(best, work)| *best = best.min(work()));
        }
        best
    }

    pub fn say(&self, line: &str) {
        println!("{line}");
        *self.text.lock().unwrap() += &format!("{line}\n");
    }

    /// All that was said since the last call.
    pub fn take_text(&self) -> String {
        mem::take(&mut self.text.lock().unwrap())
    }

    pub fn header(&self, columns: &str) {
        self.cells(&[columns]);
        self.say(&format!("|{}", "---|".repeat(columns.split('|').count())));
    }

    pub fn cells(&self, cells: &[&str]) {
        self.say(&format!("| {} |", cells.join(" | ")));
    }

    pub fn row(&self, work: &str, measured: &str, against: &str, ratio: f64, target: Target) {
        self.cells(&[work, measured, against, &times(ratio), &target.verdict(ratio)]);
    }

    /// A row that needs something which is not installed.
    pub fn missing(&self, work: &str, what: &str) {
        self.cells(&[work, &format!("missing: {what}"), "", "", ""]);
    }
}

impl Target {
    pub fn verdict(self, ratio: f64) -> String {
        let bound = |bound: f64| if bound < 0.05 { times(bound) } else { format!("{}x", number(bound)) };
        let (words, is_met) = match self {
            Self::AtLeast(least) => (format!("at least {}", bound(least)), ratio >= least),
            Self::AtMost(most) => (format!("at most {}", bound(most)), ratio <= most),
            Self::Judged(words, is_met) => (words.into(), is_met),
            Self::None => return String::new(),
        };
        if is_met { words } else { format!("{words}: **missed**") }
    }
}

/// With commas between the thousands.
pub fn number(value: impl ToString) -> String {
    let mut text = value.to_string();
    for place in (1..=text.find('.').unwrap_or(text.len()).saturating_sub(3)).rev().step_by(3) {
        text.insert(place, ',');
    }
    text
}

/// To three figures, or as a whole number.
fn rounded(value: f64) -> String {
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    number(format!("{value:.decimals$}"))
}

/// In the largest of `units` that it fills. Each is a thousand of the one before.
fn scaled(mut value: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        (value, unit) = (value / 1000.0, unit + 1);
    }
    rounded(value) + units[unit]
}

pub fn times(ratio: f64) -> String {
    if ratio < 0.05 { format!("1/{}", number((1.0 / ratio).round())) } else { rounded(ratio) + "x" }
}

pub fn rate(seconds: f64, unit: &str) -> String {
    format!("{} {unit}/s", scaled(1.0 / seconds, &["", "k", "M"]))
}

pub fn duration(seconds: f64) -> String {
    scaled(seconds * 1e6, &[" µs", " ms", " s"])
}

pub fn memory(bytes: f64) -> String {
    scaled(bytes, &[" bytes", " kB", " MB", " GB"])
}
