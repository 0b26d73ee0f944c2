//! Saves hold only changes, and outlive content updates.

use std::sync::Arc;

use setdress::{Dresser, Library, Options, content::Set, save::Save};

use crate::support::*;

const MUG: &str = "{ LEAD = 'Product/Mug', WEIGHT = 9 },";
const TIN: &str = "{ LEAD = 'Product/Tin' },";
const TAKEN: &str = "b/r/h/a:Product/Mug#0";
const MOVED: &str = "b/r/h/a:Product/Mug#1";

fn rule(props: &[&str]) -> Files {
    vec![file("all", "", &format!("{{ ID = 'a', ON = 'Desk', COUNT = 14, PROPS = {{ {} }} }}", props.concat()))]
}

fn version(props: &[&str]) -> Arc<Library> {
    library(&[rule(props)])
}

fn played(library: &Arc<Library>, seed: u64) -> Dresser {
    let mut dresser =
        dress(library, &house([room("r", [piece("h", "Desk/Plain")]), room("s", [piece("h", "Desk/Plain")])]), seed);
    apply(&mut dresser, take(TAKEN));
    apply(&mut dresser, put(MOVED, "b/r/h"));
    dresser
}

fn leftovers(dresser: &mut Dresser) -> Vec<String> {
    dresser.leftovers().unwrap().into_iter().map(|leftover| leftover.id).collect()
}

#[test]
fn an_untouched_room_costs_nothing_and_a_thousand_moves_cost_one() {
    let library = version(&[MUG]);
    assert_eq!(*dress(&library, &alone("Desk/Plain"), 0).save(), Save::default());
    let mut dresser = played(&library, 0);
    let first = dresser.save().clone();
    assert_eq!(Vec::from_iter(first.buildings["b"].rooms.keys()), ["r"]);
    for _ in 0..500 {
        apply(&mut dresser, put(MOVED, "b/s/h"));
        apply(&mut dresser, put(MOVED, "b/r/h"));
    }
    assert_eq!(*dresser.save(), first);
}

#[test]
fn changes_outlive_added_removed_and_reordered_props() {
    let (first, jar) = (version(&[MUG, TIN]), "{ LEAD = 'Product/Jar', REQUIRED = true },");
    let updates = [version(&[TIN, MUG]), version(&[jar, MUG, TIN]), version(&[MUG]), version(&[jar, TIN])];
    for seed in 0..50 {
        let old = played(&first, seed);
        let moved = find(&old, MOVED).unwrap();
        for (update, library) in updates.iter().enumerate() {
            let mut new = reload(library, &old);
            assert_sound(&new);
            assert_eq!((find(&new, TAKEN), find(&new, MOVED).as_ref()), (None, Some(&moved)));

            // All else is as if the player had never been, unless it would stand where the moved mug does.
            let now = Client::new(&new).0;
            for fresh in
                placed(&dress(library, &old.scene(), seed)).iter().filter(|it| it.id != TAKEN && it.id != MOVED)
            {
                let is_displaced = (fresh.position - moved.position).with_y(0.0).length() < 0.1 && update > 0;
                assert!(now.get(&fresh.id).map_or(is_displaced, |it| it == fresh), "{fresh:?}");
            }
            assert_eq!(leftovers(&mut new), if update == 3 { vec![TAKEN, MOVED] } else { vec![] });
            assert_eq!(new.save(), old.save());
            assert_eq!(reload(&first, &new).hash(), old.hash());
        }
    }
}

#[test]
fn a_change_does_not_land_on_another_kind_of_thing_with_its_id() {
    let mut new = reload(&version(&["{ ID = 'Product/Mug', LEAD = 'Product/Tin' }"]), &played(&version(&[MUG]), 0));
    let tins: Vec<_> = ids(&new, "Tin").into_iter().filter(|id| id.starts_with("b/r/")).collect();
    assert!(tins.len() >= 13 && !tins.iter().any(|id| id == TAKEN || id == MOVED));
    assert_eq!(leftovers(&mut new), [TAKEN, MOVED]);
    assert_eq!(apply(&mut new, take(&tins[0])).removed, [tins[0].clone()]);
    assert_eq!(new.save().check(), Ok(()));
}

#[test]
fn a_taken_item_stays_gone_when_its_set_gains_pieces() {
    let mods = [rule(&[MUG]), vec![text("Items/mug.ulitem", "Piece: Product/Mug")]];
    let mut set = pieces::set();
    set.pieces.extend(
        (0..20).map(|n| setdress::content::Piece::new(format!("Product/Mug/{n}"), pieces::block(0.05, 0.1, 0.05))),
    );
    let (first, update) = (library(&mods), try_library(vec![set], &mods).unwrap());
    for seed in 0..20 {
        let mut new = reload(&update, &played(&first, seed));
        assert_eq!(ids(&new, "Mug").iter().filter(|id| id.starts_with(TAKEN)).count(), 0);
        assert!(leftovers(&mut new).is_empty());
    }
}

#[test]
fn a_thing_whose_piece_is_gone_is_listed_and_kept() {
    let first = version(&[MUG]);
    let old = played(&first, 0);
    let pieces = pieces::set().pieces.into_iter().filter(|piece| !piece.name.contains("Mug")).collect();
    let mut new = reload(&try_library(vec![Set { name: "test".into(), pieces }], &[rule(&[TIN])]).unwrap(), &old);
    assert!(new.leftovers().unwrap().iter().any(|it| it.id == MOVED && it.cause.contains("no set has its piece")));
    assert_says(refused(&mut new, put(TAKEN, "b/r/h")), "no set has its piece");
    assert_eq!(reload(&first, &new).hash(), old.hash());
}

#[test]
fn a_thing_follows_a_host_that_is_remodelled() {
    let library = version(&[MUG]);
    for (seed, host) in (0..20).zip(["Stool", "Bar", "Table/Round", "Spire"].iter().cycle()) {
        let old = played(&library, seed);
        let mut scene = old.scene();
        first_room(&mut scene).furniture[0].piece = (*host).into();
        let moved = assert_sound(&load(&library, scene, old.save().clone())).into_iter().find(|it| it.id == MOVED);
        assert_eq!(moved.unwrap().on, if *host == "Spire" { "b/r" } else { "b/r/h" });
    }
}

#[test]
fn a_thing_that_an_altered_save_holds_cannot_be_taken_again() {
    let library = version(&[MUG]);
    let good = played(&library, 0);
    let mut dresser = load(&library, good.scene(), Save { buildings: Default::default(), ..good.save().clone() });
    assert_says(refused(&mut dresser, take(TAKEN)), "no record");
    apply(&mut dresser, take(MOVED));
    assert_eq!(dresser.save().check(), Ok(()));
}

#[test]
fn a_damaged_save_is_refused() {
    let library = version(&[MUG]);
    let good = played(&library, 0);
    let damages: [fn(&mut Save); 4] = [
        |save| save.inventory.push(Vec::new()),
        |save| save.hand = Some(save.inventory[0].clone()),
        |save| save.inventory[0][0].on = Some(0),
        |save| save.buildings.get_mut("b").unwrap().rooms.get_mut("r").unwrap().put[0].at.x = f32::NAN,
    ];
    for damage in damages {
        let mut save = good.save().clone();
        damage(&mut save);
        assert_says(
            Dresser::open(library.clone(), good.scene(), Options { save, ..Options::default() }).unwrap_err(),
            "damaged",
        );
    }
}
