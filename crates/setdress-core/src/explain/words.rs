//! Explanations as `setdress explain` prints them.

use std::fmt;

use super::{
    Counts, Explanation, HostStory, LevelStory, ObjectStory, Outcome, OutsideStory, Reason, RuleStory, SiteStory,
    Verdict,
};
use crate::{Origin, place::Cause};

impl Reason {
    /// `name` names the furniture, building or object with an index.
    pub(crate) fn describe(&self, name: &dyn Fn(usize) -> String) -> String {
        match self {
            Self::NoPiece => "it names no piece that can be a prop".into(),
            Self::TooTall { needs, headroom } => {
                format!("it is {needs:.2} m tall, and the headroom is {headroom:.2} m")
            }
            Self::TooWide => "it is too wide for the level".into(),
            Self::Filled => "the runs before it leave no room within `FILL`".into(),
            Self::Blocked(Cause::Rim) => "it would cross the rim".into(),
            Self::Blocked(Cause::Overhead) => "the headroom is too low".into(),
            Self::Blocked(Cause::Wall) => "a wall is in the way".into(),
            Self::Blocked(Cause::Furniture(index)) => {
                format!("{} is in the way", name(*index as usize))
            }
            Self::Blocked(Cause::KeptClear) => "the work area is kept clear".into(),
            Self::Blocked(Cause::Doorway) => "a doorway is kept clear".into(),
            Self::Blocked(Cause::Window) => "a window is kept clear".into(),
            Self::Blocked(Cause::Path) => "a path is kept clear".into(),
            Self::Blocked(Cause::Water) => "it would stand in water".into(),
            Self::Steep => "the slope is too steep or uneven".into(),
            Self::Blocked(Cause::Prop) => "other props leave no free spot".into(),
            Self::Member(member) => format!("its member `{member}` does not fit"),
            Self::NoLevel => "its lead has no level to carry it".into(),
            Self::NoSeat => "no seat of the host's group is at this level".into(),
            Self::Chance => "its `CHANCE` missed".into(),
            Self::Limit => "the host has reached the limit of objects or tries".into(),
        }
    }
}

/// ` (file:line:column)`, or nothing for content that was built in memory.
fn at(origin: &Origin) -> impl fmt::Display {
    fmt::from_fn(move |f| if origin.file.is_empty() { Ok(()) } else { write!(f, " ({origin})") })
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(ObjectStory { id, piece, item, source, whereabouts }) = &self.object {
            write!(f, "{id} is a {piece}")?;
            item.iter().try_for_each(|item| write!(f, ", the item `{item}`"))?;
            writeln!(f, "\n  {whereabouts}")?;
            source.iter().try_for_each(|(rule, entry, origin)| {
                writeln!(f, "  placed by the rule `{rule}`, entry `{entry}`{}", at(origin))
            })?;
            self.host.iter().try_for_each(|_| writeln!(f))?;
        }
        self.outside.iter().try_for_each(|outside| outside.fmt(f))?;
        self.host.iter().try_for_each(|host| host.fmt(f))
    }
}

impl fmt::Display for OutsideStory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "the outside of {}{}",
            self.id,
            if self.sites.is_empty() { " has no site that a rule takes" } else { "" }
        )?;
        for SiteStory { site, rule, origin, outcome } in &self.sites {
            write!(f, "{site}: rule `{rule}`{}, ", at(origin))?;
            outcome.write(f, None, &[])?;
        }
        self.lost.iter().try_for_each(|(id, cause)| writeln!(f, "not shown: {id}, since {cause}"))
    }
}

impl fmt::Display for HostStory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} is a {}", self.id, self.piece)?;
        match self.levels.len() {
            0 if self.legacy => return writeln!(f, "  it is marked `legacy`, so it is never dressed"),
            0 => return writeln!(f, "  it has no level, so nothing can stand on it"),
            _ if self.rules.is_empty() => writeln!(f, "  no rule's `ON` matches it")?,
            _ => writeln!(f, "rules, in the order tried:")?,
        }
        let (here, elsewhere): (Vec<_>, Vec<_>) =
            self.rules.iter().partition(|rule| rule.verdict != Verdict::Elsewhere);
        for RuleStory { id, origin, verdict, entries } in here {
            write!(f, "  {id}{}: ", at(origin))?;
            match verdict {
                Verdict::Won => writeln!(f, "wins"),
                Verdict::Outranked | Verdict::Elsewhere => writeln!(f, "its levels are already taken"),
                Verdict::NoSuchLevel => writeln!(f, "its `LEVEL` names none of these"),
                Verdict::Off(by) => writeln!(f, "switched off by `OFF`{}", at(by)),
                Verdict::Replaced(by) => writeln!(f, "replaced by a later rule with its id{}", at(by)),
            }?;
            entries.iter().try_for_each(|(entry, origin)| writeln!(f, "    {entry}{}", at(origin)))?;
        }
        if !elsewhere.is_empty() {
            writeln!(f, "  {} more would match, but their files are for other venues or grammars", elsewhere.len())?;
        }
        self.levels.iter().try_for_each(|level| level.write(f, self.amount))
    }
}

impl LevelStory {
    fn write(&self, f: &mut fmt::Formatter, amount: f32) -> fmt::Result {
        match self.number {
            Some(number) => write!(f, "level {number}{}", if self.main { " (top)" } else { "" }),
            None => write!(f, "enclosed level"),
        }?;
        write!(f, " at {:.3} m, {:.2} m²: ", self.height, self.area)?;
        self.rule.iter().try_for_each(|rule| write!(f, "rule `{rule}`, "))?;
        let hidden = (self.hidden > 0)
            .then(|| format!("not shown: {}, as taken, sold out or pushed aside by the player's things", self.hidden));
        self.outcome.write(f, Some(amount), &[self.exhausted, hidden.as_deref()])
    }
}

impl Outcome {
    fn write(&self, f: &mut fmt::Formatter, amount: Option<f32>, notes: &[Option<&str>]) -> fmt::Result {
        let (Counts { rolled, cap, wanted, placed }, refusals) = match self {
            Outcome::NoRule => return writeln!(f, "no rule takes it"),
            Outcome::Bare => return writeln!(f, "the scene leaves it bare"),
            Outcome::NoSite(cause) => return writeln!(f, "but {cause}"),
            Outcome::Laid(by) => return writeln!(f, "but it is already laid with `{by}` of its own group"),
            Outcome::Missed { roll, chance } => {
                return writeln!(f, "but `CHANCE` missed: rolled {roll:.2}, and needed less than {chance}");
            }
            Outcome::Dressed { counts, refusals } => (counts, refusals),
        };
        write!(f, "rolled {rolled}")?;
        amount.iter().try_for_each(|amount| write!(f, ", times {amount:.2} for personality"))?;
        cap.iter().try_for_each(|cap| write!(f, ", capped at {cap} by `DENSITY`"))?;
        writeln!(f, "\n  wanted {wanted}, placed {placed}, refused {}", wanted - placed)?;
        notes.iter().flatten().try_for_each(|note| writeln!(f, "  {note}"))?;
        let mut refusals: Vec<_> = refusals.iter().map(|refusal| (&refusal.entry, &refusal.cause)).collect();
        refusals.sort();
        refusals.chunk_by(|a, b| a == b).try_for_each(|same| match same.len() {
            1 => writeln!(f, "  {}: {}", same[0].0, same[0].1),
            times => writeln!(f, "  {}, {times} times: {}", same[0].0, same[0].1),
        })
    }
}
