//! Sound, local, identical, and incremental equals fresh: on random rooms.

use std::sync::Arc;

use setdress::{
    Dresser, Edit, Library, Options, Placement,
    content::Personality,
    glam::{DVec3, vec3},
    scene::{Furniture, Pose, Room, Scene},
};

use crate::support::*;

/// A little of everything.
pub const RULES: &str = "
{ ID = 'any', ON = { 'Desk', 'Table', 'Worktop', 'Bar', 'Stool', 'Cupboard' }, LEVEL = { 'all', 'enclosed' },
  COUNT = { 2, 7 }, PROPS = {
    { LEAD = 'Product/Mug', WEIGHT = 2 }, { LEAD = 'Product/Radio', FACE = 'any' }, { LEAD = 'Product/Bottle' },
    { LEAD = 'Product/Laptop', EDGE = 'seat', MAX = 1, WITH = { { LEAD = 'Product/Mouse', SIDE = 'right' } } },
    { LEAD = 'Product/Monitor', FACE = 'seat', EDGE = 'back', MAX = 1 },
    { LEAD = 'Product/Mat', WITH = { { LEAD = 'Product/Glass', SIDE = 'top' } } },
    { LEAD = 'Product/Book', STACK = { 1, 4 }, WITH = { { LEAD = 'Product/Die', SIDE = 'top', CHANCE = 0.5 } } },
    { LEAD = 'Product/Plate', STACK = { 1, 4 } },
    { LEAD = 'Product/Tray', WITH = { { LEAD = 'Product/Mug', SIDE = 'top', COUNT = { 1, 3 } } } },
} },
{ ID = 'bar', ON = 'Bar', LAYOUT = 'clusters', COUNT = { 3, 8 }, PROPS = { { LEAD = 'Product/Glass' } } },
{ ID = 'stool', ON = 'Stool', LAYOUT = 'packed', PROPS = { { LEAD = 'Product/Carton' }, { LEAD = 'Product/Radio' } } },
{ ID = 'books', ON = 'Shelf', LEVEL = 'all', COUNT = { 1, 2 }, PROPS = {
    { LEAD = 'Product/Book', ROW = { 3, 12 } }, { LEAD = 'Product/Tin', ROW = { 2, 4 } },
} },";

const HOSTS: [&str; 15] = [
    "Desk/Plain",
    "Desk/Raised",
    "Desk/Corner",
    "Desk/Lamp",
    "Desk/Hutch",
    "Desk/Offset",
    "Desk/Sideways",
    "Table/Dining",
    "Table/Round",
    "Worktop",
    "Bar",
    "Stool",
    "Shelf/Tall",
    "Shelf/Cramped",
    "Cupboard",
];

/// Furniture thrown into a walled room with no care for overlaps.
fn jumble(id: &str, dice: &mut Dice) -> Room {
    let mut furniture = Vec::new();
    for index in 0..4 {
        let (x, z, yaw) = (dice.between(0.5, 5.5), dice.between(0.5, 4.5), dice.between(0.0, 360.0));
        let scale = dice.pick(&[[1.0; 3], [1.0; 3], [1.0; 3], [-1.0, 1.0, 1.0], [1.3, 0.8, -1.0]]).into();
        let host = Furniture { scale, ..at(&format!("h{index}"), dice.pick(&HOSTS), x, z, yaw) };
        let chair = at(&format!("c{index}"), "Seat/Chair", x + dice.between(-1.0, 1.0), z + 0.8, 180.0);
        furniture.extend(grouped(&format!("g{index}"), [host, chair]));
    }
    furniture.push(at("pillar", "Pillar", dice.between(1.0, 5.0), dice.between(1.0, 4.0), 20.0));
    let mut room = Room { size: Some(vec3(6.0, 2.5, 5.0)), pose: pose(dice, 20.0), ..room(id, furniture) };
    let [clutter, cleanliness] = [(); 2].map(|()| Some(dice.between(0.0, 1.0) as f32));
    room.character.personality = Personality { clutter, cleanliness };
    room
}

fn pose(dice: &mut Dice, reach: f64) -> Pose {
    Pose {
        at: DVec3::new(dice.between(-reach, reach), 0.0, dice.between(-reach, reach)),
        yaw: dice.between(0.0, 360.0),
    }
}

fn town(buildings: usize, rooms: usize, dice: &mut Dice) -> Scene {
    let buildings = (0..buildings).map(|index| {
        let rooms: Vec<_> = (0..rooms).map(|index| jumble(&format!("r{index}"), dice)).collect();
        setdress::scene::Building { pose: pose(dice, 10_000.0), ..building(&format!("b{index}"), rooms) }
    });
    Scene { seed: 7, buildings: buildings.collect(), ..Scene::default() }
}

fn fresh(library: &Arc<Library>, scene: &Scene) -> Dresser {
    Dresser::new(library.clone(), scene.clone()).unwrap()
}

#[test]
fn random_rooms_are_sound_and_not_empty() {
    let dresser = fresh(&rules(RULES), &town(30, 5, &mut Dice::new(1)));
    assert_sound(&dresser);
    let totals = dresser.totals();
    assert!(totals.hosts > 150 * 4 * 9 / 10 && totals.placements > totals.hosts * 6, "{totals:?}");
    assert_eq!(Client::new(&dresser).0.len(), totals.placements);
}

#[test]
fn a_group_keeps_its_arrangement_wherever_it_goes() {
    let (library, mut dice) = (rules(RULES), Dice::new(2));
    // Each object as the host sees it.
    let arrangement = |dresser: &Dresser| -> Vec<Placement> {
        let host = dresser.rooms().next().unwrap().furniture().find(|it| it.id == "b/r/h").unwrap();
        let back = host.rotation.inverse();
        let local = |it: Placement| Placement {
            position: back * (it.position - host.position),
            rotation: back * it.rotation,
            ..it
        };
        placed(dresser).into_iter().map(local).collect()
    };
    for (seed, name) in (0..150).zip(HOSTS.iter().cycle()) {
        let group = grouped("g", [piece("h", name), at("chair", "Seat/Chair", 0.2, 0.7, 170.0)]);
        let mut dresser = dress(&library, &scene(group), seed);
        let before = arrangement(&dresser);
        assert!(!before.is_empty());
        for id in ["b/r/@g", "b/r", "b"] {
            let Pose { at, yaw } = pose(&mut dice, 10_000.0);
            apply(&mut dresser, move_to(id, at.x, at.z, yaw));
            let after = arrangement(&reload(&library, &dresser));
            assert_eq!(before.len(), after.len(), "{name}, seed {seed}, moving {id}");
            for (old, new) in before.iter().zip(after) {
                assert_eq!((&old.id, &old.piece, &old.on), (&new.id, &new.piece, &new.on));
                assert!(old.position.distance(new.position) < 1e-5, "{old:?} became {new:?}");
                assert_near(old.rotation.dot(new.rotation).abs(), 1.0, 1e-6);
            }
        }
    }
}

#[test]
fn unrelated_furniture_rooms_buildings_and_rules_change_nothing() {
    let (library, mut dice) = (rules(RULES), Dice::new(3));
    let more = rules(&format!("{}{RULES}{}", one("first", "Desktop", "", "Tin"), one("last", "Ledge", "", "Tin")));
    for _ in 0..20 {
        let mut scene = town(1, 1, &mut dice);
        let before = placed(&fresh(&library, &scene));
        assert_eq!(placed(&fresh(&more, &scene)), before);

        first_room(&mut scene).furniture.insert(0, at("a", "Desk/Plain", -20.0, 0.0, 0.0));
        scene.buildings[0].rooms.insert(0, jumble("a", &mut dice));
        scene.buildings.insert(0, building("a", [jumble("r0", &mut dice)]));
        let mut after = placed(&fresh(&library, &scene));
        after.retain(|it| it.id.starts_with("b0/r0/h"));
        assert_eq!(after, before);
    }
}

#[test]
fn a_bar_rule_ahead_of_all_others_changes_no_desk() {
    let scene = scene([piece("desk", "Desk/Plain"), at("bar", "Bar", 5.0, 0.0, 0.0)]);
    let desk = one("desk", "Desk", "", "Mug");
    let (old, new) = (rules(&desk), rules(&(one("bar", "Bar", "", "Tin") + &desk)));
    for seed in 0..20 {
        assert_eq!(placed(&dress(&old, &scene, seed)), placed(&dress(&new, &scene, seed))[1..]);
    }
}

#[test]
fn every_seed_counts() {
    let (library, scene) = (rules(RULES), town(1, 1, &mut Dice::new(4)));
    let mut reseeded = scene.clone();
    reseeded.buildings[0].seed = Some(1);
    let mut mixed = Dresser::open(library.clone(), scene.clone(), Options { seed: 1, ..Options::default() }).unwrap();
    mixed.enter("b0/r0").unwrap();
    for other in [dress(&library, &scene, 8), fresh(&library, &reseeded), mixed] {
        assert_ne!(other.hash(), fresh(&library, &scene).hash());
    }
}

#[test]
fn order_threads_and_entering_singly_give_one_result() {
    let mut dice = Dice::new(5);
    let mut scene = town(12, 12, &mut dice);
    let first = fresh(&rules(RULES), &scene);
    for threads in [1, 2, 8] {
        dice.shuffle(&mut scene.buildings);
        for building in &mut scene.buildings {
            dice.shuffle(&mut building.rooms);
            building.rooms.iter_mut().for_each(|room| dice.shuffle(&mut room.furniture));
        }
        // A new library, so that the threads also race to measure.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let other = pool.install(|| fresh(&rules(RULES), &scene));
        assert_eq!(pool.install(|| other.hash()), first.hash());
        assert!(placed(&other) == placed(&first));
    }

    let mut singly = Dresser::open(first.library().clone(), scene, Options::default()).unwrap();
    let (mut client, mut rooms) = (Client::new(&singly), singly.rooms().map(|room| room.id()).collect::<Vec<_>>());
    assert!(client.0.is_empty());
    dice.shuffle(&mut rooms);
    rooms.iter().for_each(|room| client.apply(singly.enter(room).unwrap()));
    client.assert_sees(&first, &"entering singly");
    assert_eq!(singly.hash(), first.hash());
    rooms.iter().for_each(|room| client.apply(singly.leave(room).unwrap()));
    assert!(client.0.is_empty());
}

#[test]
fn the_order_of_entries_and_pieces_changes_nothing() {
    let rule =
        |props: &str| vec![file("all", "", &format!("{{ ID = 'a', ON = 'Desk', COUNT = 6, PROPS = {{ {props} }} }}"))];
    let (mug, book) = ("{ LEAD = 'Product/Mug' },", "{ LEAD = 'Product/Book', WEIGHT = 2 },");
    let mut set = pieces::set();
    set.pieces.reverse();
    let (forwards, backwards) =
        (library(&[rule(&[mug, book].concat())]), try_library(vec![set], &[rule(&[book, mug].concat())]));
    let [forwards, backwards] =
        [forwards, backwards.unwrap()].map(|library| placed(&dress(&library, &alone("Desk/Plain"), 0)));
    assert_eq!((forwards.len(), forwards), (6, backwards));
}

/// A move or a removal of furniture, a group, a room or a building. It may name what has been removed.
fn scene_edit(dice: &mut Dice, removes: bool) -> Edit {
    let (room, index) = (format!("b{}/r{}", dice.below(2), dice.below(2)), dice.below(4));
    let id = match dice.below(16) {
        0 => room[..2].into(),
        1 => room,
        2..5 => format!("{room}/@g{index}"),
        5..8 => format!("{room}/c{index}"),
        8..10 => format!("{room}/pillar"),
        _ => format!("{room}/h{index}"),
    };
    if removes && dice.below(6) == 0 {
        return remove(&id);
    }
    let at = DVec3::new(dice.between(0.5, 5.5), dice.pick(&[0.0, 0.0, 0.0, 0.75]), dice.between(0.5, 4.5));
    Edit::Move { id, at: dice.pick(&[Some(at), Some(at), None]), yaw: Some(dice.between(0.0, 360.0)) }
}

#[test]
fn diffs_in_turn_equal_a_fresh_dresser() {
    let (library, mut changes) = (rules(RULES), 0);
    for seed in 0..20 {
        let mut dice = Dice::new(seed);
        let mut dresser = fresh(&library, &town(2, 2, &mut dice));
        let mut client = Client::new(&dresser);
        for _ in 0..40 {
            let edit = scene_edit(&mut dice, true);
            let diff = dresser.apply(&edit).unwrap_or_default();
            changes += usize::from(!diff.is_empty());
            client.apply(diff);
            let fresh = reload(&library, &dresser);
            client.assert_sees(&fresh, &(seed, edit));
            assert_eq!((dresser.hash(), dresser.totals()), (fresh.hash(), fresh.totals()));
        }
    }
    assert!(changes > 300, "{changes}");
}

#[test]
fn fifty_moves_undone_and_redone_give_the_same_hashes() {
    let mut dice = Dice::new(6);
    let mut dresser = fresh(&rules(RULES), &town(2, 2, &mut dice));
    let mut steps = Vec::new();
    while steps.len() < 50 {
        let edit = scene_edit(&mut dice, false);
        let Edit::Move { id, .. } = &edit else { continue };
        let (scene, before) = (dresser.scene(), dresser.hash());
        let poses = scene.buildings.iter().flat_map(|b| {
            let rooms = b.rooms.iter().flat_map(move |r| {
                let furniture = r.furniture.iter().map(move |f| (format!("{}/{}/{}", b.id, r.id, f.id), f.pose));
                furniture.chain([(format!("{}/{}", b.id, r.id), r.pose)])
            });
            rooms.chain([(b.id.to_string(), b.pose)])
        });
        let Some((id, old)) = poses.into_iter().find(|(other, _)| other == id) else { continue };
        apply(&mut dresser, edit.clone());
        steps.push((Edit::Move { id, at: Some(old.at), yaw: Some(old.yaw) }, before, edit, dresser.hash()));
    }
    let undone = steps.iter().rev().map(|(undo, before, ..)| (undo, before));
    for (edit, hash) in undone.chain(steps.iter().map(|(.., redo, after)| (redo, after))) {
        apply(&mut dresser, edit.clone());
        assert_eq!(dresser.hash(), *hash, "{edit:?}");
    }
}

#[test]
fn moving_a_desk_touches_that_desk_alone() {
    let scene = scene([piece("a", "Desk/Plain"), at("b", "Desk/Plain", 1.6, 0.0, 0.0), at("c", "Bar", 0.0, 3.0, 0.0)]);
    for mut dresser in seeds(&rules(RULES), &scene, 20) {
        let own = placed(&dresser).iter().filter(|it| it.id.starts_with("b/r/a/")).count();
        let diff = apply(&mut dresser, move_to("b/r/a", -5.0, 1.0, 33.0));
        assert_eq!((diff.moved.len(), diff.added.len(), diff.removed.len()), (own, 0, 0));
        assert!(diff.moved.iter().all(|it| it.id.starts_with("b/r/a/")));
        let diff = apply(&mut dresser, remove("b/r/a"));
        assert_eq!((diff.moved.len(), diff.added.len(), diff.removed.len()), (0, 0, own));
        assert_says(refused(&mut dresser, remove("b/r/a")), "names nothing");
        assert_says(refused(&mut dresser, move_to("b/r/b", f64::NAN, 0.0, 0.0)), "finite");
    }
}
