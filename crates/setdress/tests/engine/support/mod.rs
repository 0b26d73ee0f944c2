//! What the tests share.

mod client;
pub mod outside;
pub mod pieces;
mod solid;
pub mod surveyor;

use std::sync::Arc;

pub use client::Client;
use setdress::{
    Diff, Dresser, Edit, Library, Options, Placement, Problem,
    content::{Mod, Set},
    explain::{Counts, HostStory, Outcome, Reason, Refusal},
    glam::DVec3,
    place::Rng,
    read::{ModSource, Mods},
    save::Save,
    scene::{Building, Furniture, Room, Scene},
};
pub use solid::{Solid, assert_sound, degrees_between, solids};

/// Paths in a mod, with their texts.
pub type Files = Vec<(String, String)>;

/// A dressing file with `fields` on its first line, and `rules` from its second.
pub fn file(name: &str, fields: &str, rules: &str) -> (String, String) {
    (format!("Rooms/Dressing/{name}.uldressing"), format!("return {{ {fields} RULES = {{\n{rules} }} }}"))
}

pub fn text(path: &str, text: &str) -> (String, String) {
    (path.into(), text.into())
}

/// The mods are called `mod0`, `mod1` and so on.
pub fn read(mods: &[Files]) -> Mods {
    let source = |(index, files): (_, &Files)| ModSource::Memory {
        name: format!("mod{index}"),
        files: files.iter().map(|(path, text)| (path.clone(), text.clone().into())).collect(),
    };
    Mods::read(&mods.iter().enumerate().map(source).collect::<Vec<_>>()).unwrap()
}

pub fn try_library(sets: Vec<Set>, mods: &[Files]) -> Result<Arc<Library>, Problem> {
    let mods = read(mods);
    assert_eq!(mods.warnings, []);
    Library::new([Mod { sets, ..Mod::default() }].into_iter().chain(mods.content)).map(Arc::new)
}

/// The set `test`, and then these mods.
pub fn library(mods: &[Files]) -> Arc<Library> {
    try_library(vec![pieces::set()], mods).unwrap()
}

/// The set `test`, and one file of rules for every room.
pub fn rules(rules: &str) -> Arc<Library> {
    library(&[vec![file("all", "", rules)]])
}

/// A rule that puts one `Product/{prop}` on each host.
pub fn one(id: &str, on: &str, fields: &str, prop: &str) -> String {
    format!("{{ ID = '{id}', ON = '{on}', COUNT = 1, PROPS = {{ {{ LEAD = 'Product/{prop}' }} }}, {fields} }},\n")
}

/// The shop `grocer`, with five jars of honey, and a rule for its displays.
pub fn grocer(fields: &str) -> Files {
    let item = |id: &str, piece: &str, price: u32| {
        (format!("Items/{id}.ulitem"), format!("Name: Best {id}\nPiece: Product/{piece}\nPrice: {price}"))
    };
    let rule = format!("{{ ID = 'stock', ON = 'Display', LEVEL = 'all', STOCK = 'shop', {fields} }}");
    let lines = "'beans', 'milk', 'wine', { ITEM = 'honey', STOCK = 5 }";
    vec![
        file("grocer", "VENUES = 'grocer',", &rule),
        text("Shops/grocer.ulshop", &format!("return {{ VENUES = 'grocer', ITEMS = {{ {lines} }} }}")),
        item("beans", "Tin", 1),
        item("milk", "Carton", 3),
        item("honey", "Jar", 2),
        item("wine", "Bottle", 20),
    ]
}

/// A piece at the origin.
pub fn piece(id: &str, name: &str) -> Furniture {
    at(id, name, 0.0, 0.0, 0.0)
}

pub fn at(id: &str, name: &str, x: f64, z: f64, yaw: f64) -> Furniture {
    Furniture::new(id, name, [x, 0.0, z], yaw)
}

pub fn grouped<const N: usize>(group: &str, members: [Furniture; N]) -> [Furniture; N] {
    members.map(|member| Furniture { group: Some(group.into()), ..member })
}

pub fn room(id: &str, furniture: impl Into<Vec<Furniture>>) -> Room {
    Room { id: id.into(), furniture: furniture.into(), ..Room::default() }
}

pub fn venue(venue: &str, mut room: Room) -> Room {
    room.character.venue = Some(venue.into());
    room
}

pub fn building(id: &str, rooms: impl Into<Vec<Room>>) -> Building {
    Building { id: id.into(), rooms: rooms.into(), ..Building::default() }
}

/// The building `b`.
pub fn house(rooms: impl Into<Vec<Room>>) -> Scene {
    Scene { buildings: vec![building("b", rooms)], ..Scene::default() }
}

/// The room `b/r`.
pub fn scene(furniture: impl Into<Vec<Furniture>>) -> Scene {
    house([room("r", furniture)])
}

/// The host `b/r/h`, alone at the origin.
pub fn alone(name: &str) -> Scene {
    scene([piece("h", name)])
}

pub fn first_room(scene: &mut Scene) -> &mut Room {
    &mut scene.buildings[0].rooms[0]
}

pub fn dress(library: &Arc<Library>, scene: &Scene, seed: u64) -> Dresser {
    load(library, Scene { seed, ..scene.clone() }, Save::default())
}

pub fn load(library: &Arc<Library>, scene: Scene, save: Save) -> Dresser {
    let mut dresser = Dresser::open(library.clone(), scene, Options { save, ..Options::default() }).unwrap();
    dresser.enter_all(&|_| ()).unwrap();
    dresser
}

/// A new dresser from the scene and the save of an old one.
pub fn reload(library: &Arc<Library>, old: &Dresser) -> Dresser {
    load(library, old.scene(), old.save().clone())
}

pub fn seeds(library: &Arc<Library>, scene: &Scene, count: u64) -> impl Iterator<Item = Dresser> {
    (0..count).map(|seed| dress(library, scene, seed))
}

pub fn placed(dresser: &Dresser) -> Vec<Placement> {
    dresser.placements().map(Placement::from).collect()
}

pub fn find(dresser: &Dresser, id: &str) -> Option<Placement> {
    placed(dresser).into_iter().find(|placement| placement.id == id)
}

/// The ids of the objects whose piece's name contains `word`.
pub fn ids(dresser: &Dresser, word: &str) -> Vec<String> {
    dresser.placements().filter(|it| it.piece().name.contains(word)).map(|it| it.id().to_string()).collect()
}

/// The second segment of each piece that is placed, sorted and with spaces between.
pub fn kinds(dresser: &Dresser) -> String {
    let mut kinds: Vec<_> = dresser.placements().map(|it| it.piece().name.split('/').nth(1).unwrap()).collect();
    kinds.sort_unstable();
    kinds.join(" ")
}

/// How many of the objects on 1,000 seeds have `word` in their piece's name, per seed.
pub fn mean(library: &Arc<Library>, scene: &Scene, word: &str) -> f64 {
    seeds(library, scene, 1000).map(|dresser| ids(&dresser, word).len()).sum::<usize>() as f64 / 1000.0
}

pub fn story(dresser: &mut Dresser, id: &str) -> HostStory {
    dresser.explain(id).unwrap().host.unwrap()
}

/// What came of the first level of `b/r/h` that was dressed.
pub fn outcome(dresser: &mut Dresser) -> (Counts, Vec<Refusal>) {
    let dressed = story(dresser, "b/r/h").levels.into_iter().find_map(|level| match level.outcome {
        Outcome::Dressed { counts, refusals } => Some((counts, refusals)),
        _ => None,
    });
    dressed.expect("no level was dressed")
}

/// Why `b/r/h` lacks the entry whose id ends so.
pub fn reason(dresser: &mut Dresser, entry: &str) -> Reason {
    let refusal = outcome(dresser).1.into_iter().rfind(|refusal| refusal.entry.ends_with(entry));
    refusal.unwrap_or_else(|| panic!("`{entry}` is left out with no reason")).reason
}

pub fn take(id: &str) -> Edit {
    Edit::Take { id: id.into() }
}

pub fn put(id: &str, on: &str) -> Edit {
    Edit::Put { id: id.into(), on: on.into(), at: None, yaw: None }
}

pub fn move_to(id: &str, x: f64, z: f64, yaw: f64) -> Edit {
    Edit::Move { id: id.into(), at: Some(DVec3::new(x, 0.0, z)), yaw: Some(yaw) }
}

pub fn remove(id: &str) -> Edit {
    Edit::Remove { id: id.into() }
}

#[track_caller]
pub fn apply(dresser: &mut Dresser, edit: Edit) -> Diff {
    dresser.apply(&edit).unwrap()
}

/// The message of an edit that must be refused and change nothing.
#[track_caller]
pub fn refused(dresser: &mut Dresser, edit: Edit) -> String {
    let before = (dresser.hash(), dresser.save().clone(), dresser.scene());
    let problem = dresser.apply(&edit).unwrap_err();
    assert_eq!((dresser.hash(), dresser.save().clone(), dresser.scene()), before);
    problem.to_string()
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_says(text: impl ToString, part: &str) {
    assert!(text.to_string().contains(part), "no `{part}` in:\n{}", text.to_string());
}

/// Seeded choices.
pub struct Dice(Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.unit())
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.between(0.0, end as f64) as usize
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
