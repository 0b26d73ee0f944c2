//! Why a host or an object is as it is. Its `Display` is what `setdress explain` prints.

mod words;

pub use crate::arrange::Reason;
use crate::{Name, Origin};

/// The story of one host, and of one object on it if that is what was asked about.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// The object that was asked about.
    pub object: Option<ObjectStory>,
    /// Its host. `None` for a thing whose host is no longer in the scene.
    pub host: Option<HostStory>,
    /// The building or free-standing object that was asked about, or that owns the object.
    pub outside: Option<OutsideStory>,
}

/// How the outside of a building, or the ground about an object, was dressed.
#[derive(Clone, Debug, PartialEq)]
pub struct OutsideStory {
    /// The building's or the object's.
    pub id: String,
    /// Each site that a rule took.
    pub sites: Vec<SiteStory>,
    /// What it proposed and is not shown, by id from the rule on, and why.
    pub lost: Vec<(Name, String)>,
}

/// How one outdoor site was dressed.
#[derive(Clone, Debug, PartialEq)]
pub struct SiteStory {
    /// Such as `wall 2`.
    pub site: Name,
    /// The id of the rule that has it.
    pub rule: Name,
    /// Where that is written.
    pub origin: Origin,
    /// What came of it.
    pub outcome: Outcome,
}

/// Where an object came from, and where it is.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectStory {
    /// The object's.
    pub id: String,
    /// The name of its piece.
    pub piece: Name,
    /// The item that it is.
    pub item: Option<Name>,
    /// The rule and the entry that place it, and where the entry is written.
    pub source: Option<(Name, Name, Origin)>,
    /// Where it is now, in words.
    pub whereabouts: String,
}

/// How one host was dressed.
#[derive(Clone, Debug, PartialEq)]
pub struct HostStory {
    /// The host's.
    pub id: String,
    /// The name of its piece.
    pub piece: Name,
    /// A legacy piece is never a host.
    pub legacy: bool,
    /// What the room's personality multiplies counts by.
    pub amount: f32,
    /// The rules whose `ON` it matches, in the order in which they are tried.
    pub rules: Vec<RuleStory>,
    /// Highest first.
    pub levels: Vec<LevelStory>,
}

/// How one rule fared on a host.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleStory {
    /// The rule's.
    pub id: Name,
    /// Where it is written.
    pub origin: Origin,
    /// What came of it.
    pub verdict: Verdict,
    /// If it won: its entries after all amendments, each with where it is written.
    pub entries: Vec<(Name, Origin)>,
}

/// What came of a rule on a host.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// It has at least one level.
    Won,
    /// The levels that it names went to others.
    Outranked,
    /// Its `LEVEL` names none of the host's.
    NoSuchLevel,
    /// `OFF` switched it off, here.
    Off(Origin),
    /// A rule with its id replaced it, here.
    Replaced(Origin),
    /// Its file is for other venues or grammars.
    Elsewhere,
}

/// How one level was dressed.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelStory {
    /// What `LEVEL` would call it. An enclosed level has no number.
    pub number: Option<usize>,
    /// Whether it is the `"top"`.
    pub main: bool,
    /// Above the host's lowest point.
    pub height: f32,
    /// In square metres.
    pub area: f32,
    /// The id of the rule that has it.
    pub rule: Option<Name>,
    /// What came of it.
    pub outcome: Outcome,
    /// Why fewer were placed than wanted, where no refusal says.
    pub exhausted: Option<&'static str>,
    /// How many of its objects are taken, sold out or pushed aside by the player's things.
    pub hidden: usize,
}

/// What came of a level.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Outcome {
    /// No rule names it.
    NoRule,
    /// The scene keeps it bare.
    Bare,
    /// The building has no site of the rule's kind, for this cause.
    NoSite(&'static str),
    /// This furniture of its own group already stands on it.
    Laid(Name),
    /// The rule's `CHANCE` missed.
    Missed { roll: f32, chance: f32 },
    /// The rule was applied.
    Dressed { counts: Counts, refusals: Vec<Refusal> },
}

/// How many entries, or runs of goods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// From `COUNT`.
    pub rolled: u32,
    /// From `DENSITY`.
    pub cap: Option<u32>,
    /// After the personality and the cap.
    pub wanted: u32,
    /// Not counting what went down per seat.
    pub placed: u32,
}

/// One time that an entry or a member was left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// The entry's id.
    pub entry: Name,
    /// Where it is written.
    pub origin: Origin,
    /// Whether it is `REQUIRED`.
    pub required: bool,
    /// Why.
    pub reason: Reason,
    /// The same in words.
    pub cause: String,
}

impl Refusal {
    /// One that has yet to be put into words.
    pub(crate) fn new(entry: Name, origin: Origin, required: bool, reason: Reason) -> Self {
        Self { entry, origin, required, reason, cause: String::new() }
    }
}
