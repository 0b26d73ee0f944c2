//! A long run of mixed edits holds no more memory than it needs, and ends as a fresh build does.

use std::{ops::Range, sync::Arc};

use allocation_counter::measure;
use setdress::{
    Dresser, Edit, Library,
    save::Bundle,
    save_file,
    scene::{Building, Entity, Scene, Stroke},
};

use crate::{
    invariants::RULES,
    plants::{paint, stroke},
    shops::{set_stock, shop},
    support::{outside::*, *},
    towns::*,
};

/// Sparse, so that edits are quick.
const PLANTS: &str = "
{ ID = 'flowers', SITE = 'ground', KIND = 'flower', PAINT = 'flowers', DENSITY = 0.3, PROPS = { { LEAD = 'Bulb' } } },
{ ID = 'weeds', SITE = 'wall_base', DENSITY = 1, PROPS = { { LEAD = 'Bulb' } } },
{ ID = 'lilies', SITE = 'water', PROPS = { { LEAD = 'Bulb' } } },";

/// How many times memory is read.
const ROUNDS: usize = 10;

/// The most bytes held over what a fresh build holds: scratch space, what was measured at recent sizes, and spare room
/// in the save's maps.
const SLACK: i64 = 1 << 20;

fn library() -> Arc<Library> {
    with_rules(&format!("{RULES}{OUTDOORS}{PLANTS}"))
}

/// Any edit, or one that keeps the town from growing or dying out.
fn next_edit(dresser: &Dresser, dice: &mut Dice) -> Edit {
    let (scene, shops) = (dresser.scene(), dresser.rooms().filter(|room| room.has_shop()).count());
    let (ids, [x, z]) = (scene_ids(&scene), [(); 2].map(|()| dice.between(-16.0, 16.0)));
    if ids.len() > 50 {
        return remove(&dice.pick(&ids));
    } else if shops < 2 || ids.len() < 25 {
        let mut building = random_building(&format!("b{}", dice.below(9)), pose(x, z, 0.0), dice);
        building.rooms = vec![shop("s")];
        if scene.buildings.iter().all(|other| other.id != building.id) {
            return add("", Entity::Building(building.into()));
        }
    }
    match dice.below(50) {
        0 => paint(&[[x, z]], 3.0, 1.0),
        1 => Edit::Paint(Stroke { erase: true, ..stroke(&[[x, z]], 4.0, 1.0) }),
        2 => set_stock(&dice.pick(&ids), "honey", dice.below(9) as u32),
        // Few names, since a save keeps the records of every room that there ever was.
        3..24 if dresser.totals().placements > 0 => random_edit(dresser, 5, dice),
        _ => random_step(dresser, dice),
    }
}

/// Makes `count` edits that go through, and leaves and enters rooms between them.
fn play(dresser: &mut Dresser, client: &mut Client, dice: &mut Dice, count: usize) {
    let mut done = 0;
    while done < count {
        let edit = next_edit(dresser, dice);
        let rooms = Vec::from_iter(dresser.rooms().map(|room| room.id()).chain([String::new()]));
        if dice.below(8) == 0 {
            client.apply(dresser.leave(&dice.pick(&rooms)).unwrap_or_default());
        }
        if let Ok(diff) = dresser.apply(&edit) {
            client.apply(diff);
            done += 1;
        }
        for room in Vec::from_iter(dresser.rooms().filter(|room| !room.is_entered()).map(|room| room.id())) {
            client.apply(dresser.enter(&room).unwrap());
        }
    }
}

fn soak(edits: usize) {
    let (mut dresser, mut dice) = (None, Dice::new(1));
    let mut held = measure(|| dresser = Some(dress(&library(), &random_town(1), 1))).bytes_current;
    let mut dresser = dresser.unwrap();
    for round in 1..=ROUNDS {
        let played = measure(|| {
            let mut client = Client::new(&dresser);
            play(&mut dresser, &mut client, &mut dice, edits / ROUNDS);
            client.assert_sees(&dresser, &round);
            // The history goes with this one.
            dress(dresser.library(), &Scene::default(), 0).inherit_history(&mut dresser);
        });
        held += played.bytes_current;

        let (mut fresh, totals) = (None, dresser.totals());
        // Through text, since a clone would share its ids. The inventory grows by doubling, as any list does.
        let save = || save_file::parse("save", &save_file::to_text(dresser.save())).unwrap().clone();
        let spare = (dresser.save().inventory.capacity() - dresser.save().inventory.len()) * size_of::<Bundle>();
        let needed = measure(|| fresh = Some(load(&library(), dresser.scene(), save()))).bytes_current + spare as i64;
        let fresh = fresh.unwrap();
        Client::new(&fresh).assert_sees(&dresser, &round);
        assert_eq!((fresh.hash(), fresh.totals()), (dresser.hash(), totals));
        println!("{} edits: {held} bytes, and {needed} fresh; {totals:?}", round * edits / ROUNDS);
        assert!(totals.rooms > 0 && totals.placements > 0 && totals.plants > 0);
        assert!(held < needed + SLACK);
    }
}

/// Set `SETDRESS_SOAK` to the number of edits for a longer run.
#[test]
fn memory_stays_flat_and_the_end_is_a_fresh_build() {
    let edits = std::env::var("SETDRESS_SOAK").map_or(1000, |count| count.parse().unwrap());
    // Memory is counted for one thread, so all work stays on it.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| soak(edits));
}

#[test]
fn resizing_does_not_fill_the_library() {
    let barn = Building { structure: Some(model("Barn")), ..building("b", [room("r", [piece("h", "Stool")])]) };
    let (library, scene) = (library(), town([barn], []));
    let resize_to = |sizes: Range<u16>| {
        let mut dresser = dress(&library, &scene, 0);
        for (id, extra) in sizes.flat_map(|size| ["b", "b/r/h"].map(|id| (id, f32::from(size) / 1000.0))) {
            apply(&mut dresser, resize(id, [3.0 + extra, 1.0, 1.0]));
        }
    };
    resize_to(0..1);
    let [first, later] = [1..50, 50..200].map(|sizes| measure(|| resize_to(sizes)).bytes_current);
    assert!(first > 0 && later < first, "{first} bytes, and then {later} more");
}
