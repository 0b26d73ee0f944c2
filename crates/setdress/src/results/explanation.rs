//! Why a part of a scene is as it is.

use std::{
    collections::BTreeSet,
    fmt,
    io::{self, Write},
};

use serde_json::{Value, json};
use setdress_core::{
    Dresser, Name, Origin, Problem,
    explain::{
        Explanation, HostStory, LevelStory, ObjectStory, Outcome, OutsideStory, Refusal, RuleStory, SiteStory, Verdict,
    },
};

use crate::report::harmless;

/// One for an object or a host, or one for each host and outside of a group, room or building. Its `Display` is for people.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanations(pub Vec<Explanation>);

impl Explanations {
    /// Explains whatever `id` names. Its room need not be entered.
    pub fn new(dresser: &mut Dresser, id: &str) -> Result<Self, Problem> {
        let id = &*crate::read::names::composed(id.trim().trim_end_matches('/').into());
        let within = id.splitn(3, '/').nth(2);
        let group = within.and_then(|name| name.strip_prefix('@'));
        let mut rooms = dresser.rooms_named(id).peekable();
        let is_whole = within.is_none() && rooms.peek().is_some();
        let furniture = rooms.flat_map(|room| room.furniture().zip(&room.room().furniture));
        let chosen = furniture.filter(|(_, written)| is_whole || group.is_some() && written.group.as_deref() == group);
        let mut ids: Vec<_> = chosen.map(|(fixture, _)| fixture.id).collect();
        let owners = dresser.group(id).map(Name::as_str).chain([id]).filter(|own| dresser.exterior(own).is_some());
        ids.extend(owners.map(String::from).collect::<BTreeSet<_>>());
        if ids.is_empty() && !is_whole {
            ids.push(id.into());
        }
        ids.iter().map(|id| dresser.explain(id)).collect::<Result<_, _>>().map(Self)
    }

    /// Writes `{"format": 1, "object": ..., "hosts": [...], "outsides": [...]}`.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let hosts: Vec<_> = self.0.iter().filter_map(|told| told.host.as_ref()).map(host).collect();
        let outsides: Vec<_> = self.0.iter().filter_map(|told| told.outside.as_ref()).map(outside).collect();
        let object = self.0.iter().find_map(|told| told.object.as_ref()).map(object);
        writeln!(out, "{:#}", json!({"format": 1, "object": object, "hosts": hosts, "outsides": outsides}))
    }
}

impl fmt::Display for Explanations {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return writeln!(f, "it has no furniture");
        }
        let text = self.0.iter().map(Explanation::to_string).collect::<Vec<_>>().join("\n");
        text.lines().try_for_each(|line| writeln!(f, "{}", harmless(line)))
    }
}

fn place(Origin { file, line, column }: &Origin) -> Value {
    if file.is_empty() { Value::Null } else { json!({"file": &**file, "line": line, "column": column}) }
}

/// Widening alone would print 0.1 as 0.10000000149011612.
fn number(value: f32) -> Option<f64> {
    value.to_string().parse().ok()
}

fn object(ObjectStory { id, piece, item, source, whereabouts }: &ObjectStory) -> Value {
    let source = source.as_ref().map(|(rule, entry, at)| json!({"rule": rule, "entry": entry, "origin": place(at)}));
    json!({"id": id, "piece": piece, "item": item, "source": source, "whereabouts": whereabouts})
}

fn host(HostStory { id, piece, legacy, amount, rules, levels }: &HostStory) -> Value {
    let (rules, levels): (Value, Value) = (rules.iter().map(rule).collect(), levels.iter().map(level).collect());
    json!({"id": id, "piece": piece, "legacy": legacy, "amount": number(*amount), "rules": rules, "levels": levels})
}

fn rule(RuleStory { id, origin, verdict, entries }: &RuleStory) -> Value {
    let (verdict, by) = match verdict {
        Verdict::Won => ("won", None),
        Verdict::Outranked => ("outranked", None),
        Verdict::NoSuchLevel => ("no_such_level", None),
        Verdict::Off(by) => ("off", Some(by)),
        Verdict::Replaced(by) => ("replaced", Some(by)),
        Verdict::Elsewhere => ("elsewhere", None),
    };
    let entries: Value = entries.iter().map(|(id, origin)| json!({"id": id, "origin": place(origin)})).collect();
    json!({"id": id, "origin": place(origin), "verdict": verdict, "by": by.map(place), "entries": entries})
}

fn outside(OutsideStory { id, sites, lost }: &OutsideStory) -> Value {
    let lost: Value = lost.iter().map(|(own, cause)| json!({"id": format!("{id}/{own}"), "cause": cause})).collect();
    json!({"id": id, "sites": sites.iter().map(site).collect::<Value>(), "lost": lost})
}

fn site(story: &SiteStory) -> Value {
    let mut site = outcome(&story.outcome);
    (site["site"], site["rule"], site["origin"]) = (json!(story.site), json!(story.rule), place(&story.origin));
    site
}

fn outcome(outcome: &Outcome) -> Value {
    match outcome {
        Outcome::NoRule => json!({"outcome": "no_rule"}),
        Outcome::Bare => json!({"outcome": "bare"}),
        Outcome::NoSite(cause) => json!({"outcome": "no_site", "cause": cause}),
        Outcome::Laid(by) => json!({"outcome": "laid", "by": by}),
        Outcome::Missed { roll, chance } => {
            json!({"outcome": "missed", "roll": number(*roll), "chance": number(*chance)})
        }
        Outcome::Dressed { counts, refusals } => json!({
            "outcome": "dressed", "rolled": counts.rolled, "cap": counts.cap, "wanted": counts.wanted,
            "placed": counts.placed, "refused": counts.wanted.saturating_sub(counts.placed),
            "refusals": refusals.iter().map(refusal).collect::<Value>(),
        }),
    }
}

fn level(story: &LevelStory) -> Value {
    let mut level = outcome(&story.outcome);
    (level["exhausted"], level["hidden"]) = (story.exhausted.into(), story.hidden.into());
    (level["number"], level["top"], level["rule"]) = (story.number.into(), story.main.into(), json!(story.rule));
    (level["height"], level["area"]) = (number(story.height).into(), number(story.area).into());
    level
}

fn refusal(Refusal { entry, origin, required, cause, .. }: &Refusal) -> Value {
    json!({"entry": entry, "origin": place(origin), "required": required, "cause": cause})
}
