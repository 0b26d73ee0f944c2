//! Checks a scene, and sorts it so that the order in which it was written changes nothing.

use std::{collections::BTreeMap, mem::take, sync::Arc};

use super::{DressedRoom, Dresser, Options, Premises, Shared, Workspace, room::DressedHost};
use crate::{
    Name, Place, Problem, Step,
    arrange::Manner,
    content::{Grammar, Personality},
    library::{Library, Plan, Setting, fold},
    parallel,
    random::Key,
    scene::{Building, Furniture, Pose, Room, Scene},
};

/// How far from its parent's origin anything may stand, in metres.
const FARTHEST: f64 = 1e8;
/// The least and greatest scale of furniture.
const SCALES: [f32; 2] = [1e-6, 1e6];

impl Dresser {
    /// Takes a scene and dresses none of it, so that a game can [`enter`](Self::enter) rooms as the player walks.
    ///
    /// # Errors
    /// The scene has a bad id or number, or names a piece that does not exist, or the save is damaged.
    pub fn open(library: impl Into<Arc<Library>>, mut scene: Scene, options: Options) -> Result<Self, Problem> {
        let library = library.into();
        options.save.check()?;
        let mut planner = Planner {
            library: &library,
            plans: Vec::new(),
            settings: BTreeMap::new(),
            known: Default::default(),
            warnings: Vec::new(),
        };
        let mut rooms = Vec::with_capacity(scene.buildings.iter().map(|building| building.rooms.len()).sum());
        let mut buildings = Vec::with_capacity(scene.buildings.len());
        let seeds = Key(scene.seed).with(options.seed);
        for b in order(&scene.buildings, |building| &building.id).map_err(|problem| within(problem, "buildings"))? {
            let in_building = |problem| within(at_index(problem, b), "buildings");
            let mut building = take(&mut scene.buildings[b]);
            check_pose(building.pose).and(check_personality(building.character.personality)).map_err(in_building)?;
            let key = seeds.with(building.seed.unwrap_or_else(|| Key::of(&building.id).0));
            let mut unsorted = take(&mut building.rooms);
            for r in order(&unsorted, |room| &room.id).map_err(|problem| in_building(within(problem, "rooms")))? {
                let room = take(&mut unsorted[r]);
                let (plan, manner) = planner.plan(&building, &room, [b, r]);
                rooms.push(DressedRoom::new(buildings.len() as u32, key, room, [b as u32, r as u32], plan, manner));
            }
            buildings.push(Premises { building, removed: false, quotas: None });
        }
        let Planner { plans, warnings, .. } = planner;
        parallel::for_chunks(&mut rooms, |rooms| {
            rooms.iter_mut().try_for_each(|room| {
                let written = room.written.map(|index| index as usize);
                furnish(&library, &plans[room.plan as usize], room).map_err(|problem| in_room(problem, written))
            })
        })?;
        let shared = Shared { library, plans, buildings, save: options.save };
        Ok(Self { shared, rooms, seed: scene.seed, warnings, workspace: Workspace::default(), visited: Vec::new() })
    }
}

/// Finds each room its plan, making each plan once.
struct Planner<'a> {
    library: &'a Library,
    plans: Vec<Plan>,
    settings: BTreeMap<Setting, u32>,
    /// By the hash of a venue, grammar and sets as they are written.
    known: foldhash::HashMap<u64, (u32, Option<&'a Grammar>)>,
    warnings: Vec<Problem>,
}

impl<'a> Planner<'a> {
    fn plan(&mut self, building: &Building, room: &Room, written: [usize; 2]) -> (u32, Manner) {
        let (own, inherited) = (&room.character, &building.character);
        let venue = own.venue.as_deref().or(inherited.venue.as_deref());
        let grammar = own.grammar.as_deref().or(inherited.grammar.as_deref());
        let names = [venue, grammar].into_iter().flat_map(|name| [name.map_or("", |_| "+"), name.unwrap_or("")]);
        let key =
            names.chain(room.sets.iter().map(Name::as_str)).fold(Key::default(), |key, name| key.and(Key::of(name)));
        let (plan, grammar) = self.known.get(&key.0).copied().unwrap_or_else(|| {
            let found = self.first_of_its_kind(venue, grammar, room, written);
            self.known.insert(key.0, found);
            found
        });
        let sources =
            [own.personality, inherited.personality, grammar.map(|grammar| grammar.personality).unwrap_or_default()];
        let value = |field: fn(&Personality) -> Option<f32>| sources.iter().find_map(field).unwrap_or(0.5);
        (plan, Manner::new(value(|given| given.clutter), value(|given| given.cleanliness)))
    }

    fn first_of_its_kind(
        &mut self,
        venue: Option<&str>,
        name: Option<&str>,
        room: &Room,
        written: [usize; 2],
    ) -> (u32, Option<&'a Grammar>) {
        let (library, catalog) = (self.library, &self.library.catalog);
        let grammar = name.and_then(|name| library.grammars.get(&fold(name)));
        if let Some(name) =
            name.filter(|name| grammar.is_none() && !library.rulebook.audiences().1.contains(&fold(name)))
        {
            let problem = Problem::warning(format!("no `.ulroom` or dressing file names the grammar `{name}`"));
            let known = library.grammars.values().map(|grammar| grammar.name.as_str());
            self.warnings.push(in_room(
                within(problem.hint("load the mod that has it").suggest(name, known), "grammar"),
                written,
            ));
        }
        let inherited = grammar.filter(|_| room.sets.is_empty());
        let names = inherited.map_or(&room.sets, |grammar| &grammar.sets);
        let mut sets = Vec::new();
        for (index, name) in names.iter().enumerate() {
            match (catalog.set(name), inherited) {
                (Some(set), _) => sets.push(set),
                (None, Some(grammar)) => self.warnings.push(library.no_set(name).at(&grammar.origin)),
                (None, None) => {
                    self.warnings.push(in_room(within(at_index(library.no_set(name), index), "sets"), written))
                }
            }
        }
        if names.is_empty() {
            sets.extend(catalog.all_sets());
        }
        let plan = *self.settings.entry(Setting::new(library, venue, name, sets)).or_insert_with_key(|setting| {
            self.plans.push(Plan::new(library, setting.clone()));
            self.plans.len() as u32 - 1
        });
        (plan, grammar)
    }
}

/// Checks a room, sorts its furniture and finds each its piece.
fn furnish(library: &Library, plan: &Plan, dressed: &mut DressedRoom) -> Result<(), Problem> {
    let room = &mut dressed.room;
    check_pose(room.pose).and(check_personality(room.character.personality))?;
    if room.size.is_some_and(|size| !size.is_finite() || size.min_element() <= 0.0) {
        return Err(within(Problem::error("a room's `size` must be three lengths above zero"), "size"));
    }
    let order = order(&room.furniture, |furniture| &furniture.id).map_err(|problem| within(problem, "furniture"))?;
    dressed.hosts.reserve_exact(order.len());
    for &index in &order {
        let host = host(library, plan, &room.furniture[index]);
        dressed.hosts.push(host.map_err(|problem| within(at_index(problem, index), "furniture"))?);
    }
    permute(&mut room.furniture, order);
    Ok(())
}

fn host(library: &Library, plan: &Plan, furniture: &Furniture) -> Result<DressedHost, Problem> {
    let (catalog, Furniture { piece, pose, scale, overrides, .. }) = (&library.catalog, furniture);
    check_pose(*pose)?;
    if !scale.abs().to_array().iter().all(|factor| (SCALES[0]..=SCALES[1]).contains(factor)) {
        let problem =
            Problem::error(format!("`scale` must be from {} to {} in size, and is {scale}", SCALES[0], SCALES[1]));
        return Err(within(problem, "scale"));
    }
    if let Some(rule) =
        overrides.iter().filter_map(|choice| choice.rule.as_ref()).find(|rule| plan.named(library, rule).is_none())
    {
        let known = (0..library.rulebook.definitions.len() as u32).map(|rule| library.rulebook.rule(rule).id.as_str());
        return Err(within(Problem::error(format!("no rule has the id `{rule}`")).suggest(rule, known), "dressing"));
    }
    catalog.named(piece, &plan.setting.sets).map(DressedHost::new).ok_or_else(|| {
        let names = catalog.ids().map(|id| catalog[id].piece.name.as_str());
        let problem = Problem::error(format!("no set has a piece named `{piece}`")).hint("load the mod that has it");
        within(problem.suggest(piece, names), "piece")
    })
}

/// The indices of `items` in the order of their ids, which must be well formed and differ.
fn order<T>(items: &[T], id: impl Fn(&T) -> &Name) -> Result<Vec<usize>, Problem> {
    let refuse = |index, problem| Err(at_index(within(problem, "id"), index));
    let malformed = |id: &str| id.is_empty() || id.starts_with('@') || id.bytes().any(|byte| byte == b'/');
    if let Some(index) = items.iter().position(|item| malformed(id(item))) {
        let problem = Problem::error(format!("`{}` cannot be an id", id(&items[index])));
        return refuse(index, problem.hint("an id is not empty, has no `/` and does not begin with `@`"));
    }
    // Most ids differ in their first bytes, and numbers compare faster than text.
    let head = |id: &str| id.bytes().chain([0; 8]).take(8).fold(0, |head, byte| head << 8 | u64::from(byte));
    let mut sorted: Vec<_> =
        items.iter().enumerate().map(|(index, item)| (head(id(item)), id(item).as_str(), index)).collect();
    sorted.sort_unstable();
    if let Some(&[_, (_, name, second)]) = sorted.array_windows().find(|[a, b]| (a.0, a.1) == (b.0, b.1)) {
        return refuse(second, Problem::error(format!("the id `{name}` is used twice")).hint("give each its own id"));
    }
    Ok(sorted.into_iter().map(|(.., index)| index).collect())
}

/// Rearranges `items` so that each place holds the item that `order` names for it.
fn permute<T>(items: &mut [T], mut order: Vec<usize>) {
    for start in 0..items.len() {
        let mut place = start;
        while order[place] != start {
            let source = std::mem::replace(&mut order[place], place);
            items.swap(place, source);
            place = source;
        }
        order[place] = place;
    }
}

pub(super) fn check_pose(Pose { at, yaw }: Pose) -> Result<(), Problem> {
    if !at.is_finite() || at.abs().max_element() > FARTHEST {
        return Err(within(
            Problem::error(format!("`at` must be finite and within {FARTHEST:e} m of its origin")),
            "at",
        ));
    }
    if !yaw.is_finite() || yaw.abs() > 1e9 {
        return Err(within(Problem::error("`yaw` must be a finite number of degrees, up to 1e9"), "yaw"));
    }
    Ok(())
}

fn check_personality(Personality { clutter, cleanliness }: Personality) -> Result<(), Problem> {
    match [clutter, cleanliness].into_iter().flatten().find(|value| !(0.0..=1.0).contains(value)) {
        Some(value) => Err(within(
            Problem::error(format!("a personality runs from 0 to 1, so it cannot be {value}")),
            "personality",
        )),
        None => Ok(()),
    }
}

// A problem learns its path in the scene on the way out, from the inside.

fn within(problem: Problem, field: &str) -> Problem {
    behind(problem, Step::Field(field.into()))
}

fn at_index(problem: Problem, index: usize) -> Problem {
    behind(problem, Step::Index(index))
}

fn in_room(problem: Problem, [building, room]: [usize; 2]) -> Problem {
    within(at_index(within(at_index(problem, room), "rooms"), building), "buildings")
}

fn behind(mut problem: Problem, step: Step) -> Problem {
    match &mut problem.place {
        Place::Scene(path) => path.insert(0, step),
        Place::Nowhere => problem.place = Place::Scene(vec![step]),
        Place::File(_) => {}
    }
    problem
}
