//! The entries of rules, with their members and groups.

use std::collections::BTreeMap;

use setdress_core::{
    Name, Origin, Problem,
    content::{Count, Edge, Face, Filter, Form, Kind, Member, Prop, Side},
};

use super::{
    Amount, Problems,
    lua::{Field, Fields, Value},
    names::folded,
};

/// How deep members may nest, and groups.
const MAX_NESTING: usize = 8;
/// The most objects that one draw of an entry may put down.
const MAX_OBJECTS: u32 = 1000;
/// The most bytes in the id that is made for an entry with none. The ids of all its members begin with it.
const MAX_MADE_ID: usize = 4000;
/// How many values an entry counts as, besides its fields.
const ENTRY_COST: usize = 16;

const EDGES: [(&str, Edge); 9] = [
    ("any", Edge::Any),
    ("front", Edge::Front),
    ("back", Edge::Back),
    ("left", Edge::Left),
    ("right", Edge::Right),
    ("centre", Edge::Centre),
    ("center", Edge::Centre),
    ("seat", Edge::Seat),
    ("reach", Edge::Reach),
];
const FACES: [(&str, Face); 4] =
    [("front", Face::Front), ("seat", Face::Seat), ("anchor", Face::Seat), ("any", Face::Any)];
const SIDES: [(&str, Side); 10] = [
    ("any", Side::Any),
    ("left", Side::Left),
    ("right", Side::Right),
    ("front", Side::Front),
    ("back", Side::Back),
    ("front-left", Side::FrontLeft),
    ("front-right", Side::FrontRight),
    ("back-left", Side::BackLeft),
    ("back-right", Side::BackRight),
    ("top", Side::Top),
];

/// Where an entry stands, which decides the fields that it takes.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Prop,
    Member,
    /// May be used as either.
    Group,
}

/// What lies between a rule and the entry being read.
#[derive(Clone, Default)]
struct Trail<'a> {
    leads: usize,
    groups: Vec<&'a str>,
}

/// Reads entries, knowing the groups of every mod.
pub struct Entries<'a> {
    /// By folded name, with the index of the mod that gave it.
    groups: BTreeMap<Name, (&'a Field, usize)>,
    problems: &'a Problems,
}

impl<'a> Entries<'a> {
    /// `files` are in load order, each with the index of its mod.
    pub fn new<'f>(files: impl Iterator<Item = (usize, &'f Fields<'a>)>, problems: &'a Problems) -> Self
    where
        'a: 'f,
    {
        let mut groups = BTreeMap::new();
        for (index, file) in files {
            let named = |value: &'a Value| match value.as_table() {
                Some(table) if table.list.is_empty() => Ok(&table.fields),
                _ => {
                    Err(Problem::error("should name each entry, as in `{ drink = { LEAD = ... } }`").at(&value.origin))
                }
            };
            for group in file.get("GROUPS", named).into_iter().flatten() {
                if group.key.contains('#') {
                    problems.add(Problem::error("a group's name cannot hold `#`").at(&group.origin));
                }
                if let Some((earlier, _)) = groups.insert(folded(&group.key), (group, index)).filter(|e| e.1 == index) {
                    let message = format!("this replaces the group `{}` at {}", earlier.key, earlier.origin);
                    problems.add(Problem::warning(message).at(&group.origin));
                }
            }
        }
        let entries = Self { groups, problems };
        for (group, _) in entries.groups.values() {
            let trail = Trail { leads: 0, groups: vec![&group.key] };
            entries.entry(&group.value, Role::Group, trail, &mut BTreeMap::new());
        }
        entries
    }

    /// The entries that a rule lists under `key`.
    pub fn props(&self, rule: &Fields<'a>, key: &'static str) -> Vec<Prop> {
        self.list(rule, key, Role::Prop, &Trail::default()).map(|member| member.prop).collect()
    }

    fn list(&self, of: &Fields<'a>, key: &'static str, role: Role, trail: &Trail<'a>) -> impl Iterator<Item = Member> {
        let mut ids = BTreeMap::new();
        let values = of.list(key, Ok).unwrap_or_default();
        values.into_iter().filter_map(move |value| self.entry(value, role, trail.clone(), &mut ids))
    }

    /// `ids` holds the line of each `ID` written earlier in the same list.
    fn entry(
        &self,
        value: &'a Value,
        role: Role,
        mut trail: Trail<'a>,
        ids: &mut BTreeMap<Name, u32>,
    ) -> Option<Member> {
        let refuse = |message: String| self.problems.note(Err(Problem::error(message).at(&value.origin)));
        let what = if role == Role::Member { "a member" } else { "an entry" };
        self.spend(value)?;
        let mut fields = Fields::of(value, what, self.problems)?;
        fields.get("ID", |value| unique(id(value, &['#'])?, value, ids));
        let group = self.inherit(&mut fields, &mut trail)?;
        trail.leads += 1;
        if trail.leads > MAX_NESTING {
            return refuse(format!("members nest more than {MAX_NESTING} deep"));
        }

        let default = Prop::new("");
        let mut prop = Prop {
            id: fields.get("ID", |value| id(value, &['#'])).or(group),
            lead: filter(&fields, "LEAD", what),
            chance: fields.get("CHANCE", Value::fraction).unwrap_or(default.chance),
            face: fields.get("FACE", |value| value.keyword(&FACES)),
            turn: fields.get("TURN", |value| value.number(-360.0..=360.0)).unwrap_or(default.turn),
            same: fields.get("SAME", Value::flag).unwrap_or(default.same),
            form: form(&fields),
            with: self.list(&fields, "WITH", Role::Member, &trail).collect(),
            kind: fields.get("KIND", kind),
            origin: value.origin.clone(),
            ..default
        };
        let Filter { paths, any_of, none_of, .. } = &prop.lead;
        let made_id: usize = paths.iter().chain(any_of).chain(none_of).map(|word| word.len() + 1).sum();
        if prop.id.is_none() && made_id > MAX_MADE_ID {
            return refuse(format!(
                "this needs an `ID`, since its `LEAD` and `MATCH` are over {MAX_MADE_ID} bytes long"
            ));
        }
        if role != Role::Member {
            prop.weight = fields.get("WEIGHT", |value| value.number(0.0..=1e6)).unwrap_or(prop.weight);
            prop.max = fields.get("MAX", |value| value.whole(0, Count::LIMIT.into())).map(|max| max as u16);
            prop.required = fields.get("REQUIRED", Value::flag).unwrap_or(prop.required);
            prop.per_seat = fields.get("PER", |value| value.keyword(&[("seat", ())])).is_some();
            prop.edge = fields.get("EDGE", edge);
            let otherwise = fields.get("ELSE", Ok);
            let otherwise = otherwise.and_then(|value| self.entry(value, Role::Prop, trail, &mut BTreeMap::new()));
            prop.otherwise = otherwise.map(|otherwise| otherwise.prop.into());
        }
        let mut member = Member::new(prop, Side::Any);
        if role != Role::Prop {
            member.side = fields.get("SIDE", |value| value.keyword(&SIDES)).unwrap_or(member.side);
            member.gap = fields.get("GAP", |value| value.range(length)).unwrap_or(member.gap);
            member.count = fields.get("COUNT", |value| count(value, 0)).unwrap_or(member.count);
            member.optional = fields.get("OPTIONAL", Value::flag).unwrap_or(member.optional);
        }
        fields.warn_of_the_rest(what);
        if objects(&member) > MAX_OBJECTS {
            return refuse(format!("with its members, rows and stacks this can be over {MAX_OBJECTS} objects"));
        }
        Some(member)
    }

    /// Follows `GROUP` as far as it leads, and gives the name of the first group, if any. The outer `None` is an error.
    fn inherit(&self, fields: &mut Fields<'a>, trail: &mut Trail<'a>) -> Option<Option<Name>> {
        let mut first = None;
        let mut link = fields.find("GROUP").map(|found| found.0);
        while let Some(Field { value, .. }) = link {
            let group = fields.keyed("GROUP", self.group(value, trail))?;
            self.spend(&group.value)?;
            let table = group.value.as_table()?;
            fields.inherit(table);
            trail.groups.push(&group.key);
            first.get_or_insert_with(|| group.key.clone());
            link = table.field("GROUP", self.problems);
        }
        Some(first)
    }

    fn group(&self, value: &Value, trail: &Trail) -> Result<&'a Field, Problem> {
        let name = value.name()?;
        let Some((group, _)) = self.groups.get(&folded(&name)) else {
            let known = self.groups.values().map(|(group, _)| group.key.as_str());
            let known = known.take_while(|_| !self.problems.is_flooded());
            let problem = Problem::error(format!("names `{name}`, which no file's `GROUPS` has"));
            return Err(problem.at(&value.origin).suggest(&name, known));
        };
        let message = match trail.groups.iter().position(|outer| *outer == group.key) {
            Some(start) => format!("makes a cycle: {} -> {}", trail.groups[start..].join(" -> "), group.key),
            None if trail.groups.len() == MAX_NESTING => format!("nests groups more than {MAX_NESTING} deep"),
            None => return Ok(group),
        };
        Err(Problem::error(message).at(&value.origin))
    }

    /// Counts an entry's values. Its members are counted as they are read.
    fn spend(&self, entry: &Value) -> Option<()> {
        let members = entry.as_table().and_then(|table| table.field("WITH", self.problems));
        let members = members.and_then(|field| field.value.as_table());
        let cost = ENTRY_COST + entry.size() - members.map_or(0, |table| table.size - table.list.len());
        self.problems.spend(Amount::EntryValues, cost, &entry.origin).ok()
    }
}

/// The most objects that a member can come to.
fn objects(member: &Member) -> u32 {
    let leads = match member.prop.form {
        Form::Single => 1,
        Form::Row(count) | Form::Stack(count) => u32::from(count.max),
    };
    let each = member.prop.with.iter().map(objects).fold(1, u32::saturating_add);
    each.saturating_mul(leads).saturating_mul(member.count.max.max(1).into())
}

/// Written beside `GROUP`, either of `ROW` and `STACK` replaces the group's other.
fn form(fields: &Fields) -> Form {
    let read = |key, form: fn(Count) -> Form| fields.get(key, |value| count(value, 1)).map_or(Form::Single, form);
    match (fields.find("ROW"), fields.find("STACK")) {
        (Some((_, row)), Some((field, stack))) if row == stack => {
            fields.problems.add(Problem::error("`ROW` and `STACK` cannot go together").at(&field.origin));
            Form::Single
        }
        (Some((_, row)), stack) if stack.is_none_or(|stack| row < stack.1) => read("ROW", Form::Row),
        _ => read("STACK", Form::Stack),
    }
}

/// The piece paths under `key`, which is required, narrowed by `MATCH` and `NOT_MATCH`.
pub fn filter(fields: &Fields, key: &'static str, what: &str) -> Filter {
    narrowed(fields, fields.names(key, Value::path).unwrap_or_default(), fields.require(key, what))
}

pub fn narrowed(fields: &Fields, paths: Vec<Name>, origin: &Origin) -> Filter {
    Filter {
        origin: origin.clone(),
        paths,
        any_of: fields.names("MATCH", Value::name).unwrap_or_default(),
        none_of: fields.names("NOT_MATCH", Value::name).unwrap_or_default(),
    }
}

pub fn id(value: &Value, reserved: &[char]) -> Result<Name, Problem> {
    let id = value.name()?;
    match id.matches(reserved).next() {
        Some(mark) => Err(Problem::error(format!("cannot hold `{mark}`, which divides object ids")).at(&value.origin)),
        None => Ok(id),
    }
}

pub fn unique(id: Name, value: &Value, lines: &mut BTreeMap<Name, u32>) -> Result<Name, Problem> {
    match lines.insert(folded(&id), value.origin.line) {
        Some(line) => {
            Err(Problem::error(format!("\"{id}\" is a duplicate of the one on line {line}")).at(&value.origin))
        }
        None => Ok(id),
    }
}

pub fn count(value: &Value, least: u32) -> Result<Count, Problem> {
    let [min, max] = value.range(|end| end.whole(least, Count::LIMIT.into()))?;
    Ok(Count { min: min as u16, max: max as u16 })
}

pub fn length(value: &Value) -> Result<f32, Problem> {
    value.number(0.0..=10.0).map_err(|problem| problem.hint("lengths are metres"))
}

pub fn kind(value: &Value) -> Result<Kind, Problem> {
    value.keyword(&Kind::ALL.iter().map(|&kind| (kind.name(), kind)).collect::<Vec<_>>())
}

pub fn edge(value: &Value) -> Result<Edge, Problem> {
    value.keyword(&EDGES)
}
