//! Finding things, taking them and putting them down.

use std::sync::Arc;

use setdress::{
    Dresser, Edit, Library,
    glam::{DVec3, vec3},
    scene::Scene,
};

use crate::support::*;

pub const MUG: &str = "b/r/h/a:mug#0";
pub const MAT: &str = "b/r/h/a:mat#0";
pub const GLASS: &str = "b/r/h/a:mat.Glass#0";

fn study() -> Arc<Library> {
    let rule = "{ ID = 'a', ON = 'Desk', COUNT = 0, PROPS = {
        { ID = 'mug', LEAD = 'Product/Mug/Plain', REQUIRED = true, EDGE = 'left' },
        { ID = 'mat', LEAD = 'Product/Mat', REQUIRED = true, EDGE = 'right', WITH = { { LEAD = 'Product/Glass', SIDE = 'top' } } },
        { ID = 'books', LEAD = 'Product/Book', REQUIRED = true, EDGE = 'centre', STACK = 3 },
        { ID = 'bottle', LEAD = 'Product/Bottle', REQUIRED = true, EDGE = 'back' } } }";
    library(&[vec![
        file("all", "", rule),
        text("Items/cup.ulitem", "Name: Tea cup\nPiece: Product/Mug"),
        text("Items/room_objects.json", r#"{ "Product": "junk", "Product/Book": "book", "Product/Mug/Plain": "mug" }"#),
    ]])
}

fn home() -> Scene {
    let mut kitchen = room(
        "k",
        [
            at("bar", "Bar", 2.0, 2.0, 30.0),
            at("shelf", "Shelf/Cramped", 1.0, 4.0, 0.0),
            at("spire", "Spire", 4.0, 4.0, 0.0),
        ],
    );
    (kitchen.pose.at.x, kitchen.size) = (10.0, Some(vec3(5.0, 2.5, 5.0)));
    house([room("r", [piece("h", "Desk/Plain")]), kitchen])
}

fn put_at(id: &str, on: &str, at: [f64; 3], yaw: f64) -> Edit {
    Edit::Put { id: id.into(), on: on.into(), at: Some(at.into()), yaw: Some(yaw) }
}

fn solid(dresser: &Dresser, id: &str) -> Solid {
    assert_sound(dresser).into_iter().find(|it| it.id == id).unwrap()
}

#[test]
fn a_ray_finds_the_first_thing_on_it() {
    for mut dresser in seeds(&study(), &home(), 20) {
        apply(&mut dresser, move_to("b", 9000.0, -4000.0, 77.0));
        apply(&mut dresser, move_to("b/r/h", 1.0, 2.0, 40.0));
        for id in [MUG, GLASS, "b/r/h/a:bottle#0"] {
            let target = solid(&dresser, id);
            let hit = dresser.pick(target.base() + DVec3::new(0.003, 2.0, 0.001), DVec3::NEG_Y * 5.0).unwrap();
            assert_eq!((hit.id.as_str(), hit.object.is_some()), (id, true));
            assert_near(hit.point.y, target.max.y, 1e-4);
            let below = dresser.pick(target.base().with_y(0.1), DVec3::Y).unwrap();
            assert_eq!((below.id.as_str(), below.object.is_none()), ("b/r/h", true));
            assert!(dresser.pick(target.base() + DVec3::Y, DVec3::Y).is_none());
        }
        assert!(dresser.pick(DVec3::ZERO, DVec3::ZERO).is_none());
    }
}

#[test]
fn the_nearest_thing_is_found_by_its_piece_or_item() {
    let dresser = dress(&study(), &scene([piece("h", "Desk/Plain"), at("far", "Desk/Plain", 9.0, 0.0, 0.0)]), 0);
    let nearest = |name, x| dresser.nearest(name, DVec3::X * x).map(|it| it.id().to_string());
    for name in ["Mug", "product/mug", "cup", "Tea cup"] {
        assert_eq!(nearest(name, 0.0).unwrap(), MUG);
        assert_eq!(nearest(name, 7.0).unwrap(), "b/r/far/a:mug#0");
    }
    assert_eq!(nearest("Mu", 0.0), None);
    let items =
        ["Mug", "Book", "Glass"].map(|name| dresser.nearest(name, DVec3::ZERO).unwrap().item().unwrap().as_str());
    assert_eq!(items, ["cup", "book", "junk"], "an item's own piece wins, and then the longest path");
}

#[test]
fn only_what_is_handheld_goes_in_the_hand() {
    let mut dresser = dress(&study(), &home(), 0);
    let pick_up = |id: &str| Edit::PickUp { id: id.into() };
    assert_says(refused(&mut dresser, pick_up(GLASS)), "not `handheld`");
    assert_eq!(apply(&mut dresser, pick_up(MUG)).removed, [MUG]);
    assert_eq!(apply(&mut dresser, pick_up(MAT)).removed, [MAT, GLASS]);
    let save = dresser.save();
    assert_eq!((save.hand.as_ref().unwrap()[0].id.as_str(), save.inventory[0][0].id.as_str()), (MAT, MUG));
    assert_says(refused(&mut dresser, take(MUG)), "already in the inventory");
    assert_says(refused(&mut dresser, take("b/r/h/a:bottel#0")), "did you mean `b/r/h/a:bottle#0`?");
    assert_eq!(apply(&mut dresser, put(MAT, "b/k/bar")).added.len(), 2);
    assert_eq!(dresser.save().hand, None);
}

#[test]
fn what_is_on_a_carrier_goes_with_it() {
    for mut dresser in seeds(&study(), &home(), 30) {
        let books = ids(&dresser, "Book");
        assert_eq!(apply(&mut dresser, put(&books[1], "b/k/bar")).moved.len(), 2);
        assert_eq!(solid(&dresser, &books[2]).on, books[1]);
        assert_eq!(apply(&mut dresser, put(MAT, "b/k")).moved.len(), 2);
        assert_eq!([MAT, GLASS].map(|id| solid(&dresser, id).on), ["b/k", MAT]);
        assert_eq!(apply(&mut dresser, put(GLASS, "b/r/h")).moved.len(), 1);
        assert_eq!(apply(&mut dresser, take(MAT)).removed, [MAT]);
        assert_eq!(solid(&dresser, GLASS).on, "b/r/h");
    }
}

#[test]
fn a_thing_is_put_exactly_at_a_pose() {
    let mut dresser = dress(&study(), &home(), 0);
    for (on, at, rests_on) in [
        ("b/k/bar", [12.1, 1.1, 2.0], "b/k/bar"),
        ("b/k", [11.0, 0.6, 4.0], "b/k/shelf"),
        ("b/k", [14.0, 0.0, 0.5], "b/k"),
    ] {
        apply(&mut dresser, put_at(MUG, on, at, 90.0));
        let mug = solid(&dresser, MUG);
        assert!(mug.base().distance(at.into()) < 0.001 && degrees_between(mug.front(), DVec3::X) < 0.1, "{mug:?}");
        assert_eq!(mug.on, rests_on);
    }
}

#[test]
fn a_spot_that_does_not_fit_is_refused_with_the_reason() {
    let mut dresser = dress(&study(), &home(), 0);
    let (bottle, taken) = ("b/r/h/a:bottle#0", solid(&dresser, MAT).base().to_array());
    let edits = [
        (put_at(MUG, "b/r/h", taken, 0.0), "other props"),
        (put_at(MUG, "b/r/h", [0.0, 0.75, 0.39], 0.0), "rim"),
        (put_at(MUG, "b/r/h", [0.0, 1.5, 0.0], 0.0), "no level"),
        (put_at(bottle, "b/k/shelf", [11.0, 0.6, 4.0], 0.0), "headroom"),
        (put_at(MUG, "b/k", [12.0, 0.0, 2.0], 0.0), "`bar` is in the way"),
        (put_at(MUG, "b/k", [f64::NAN; 3], 0.0), "finite"),
        (put(MUG, "b/k/spire"), "no level"),
        (put(MUG, "b/k/baa"), "did you mean `bar`?"),
        (put(MUG, "b"), "nothing can be put on"),
    ];
    edits.into_iter().for_each(|(edit, cause)| assert_says(refused(&mut dresser, edit), cause));
}

#[test]
fn a_thing_travels_with_its_host_and_outlives_it() {
    let mut dresser = dress(&study(), &home(), 0);
    apply(&mut dresser, put_at(MAT, "b/k/bar", [12.0, 1.1, 2.0], 0.0));
    assert_eq!(apply(&mut dresser, move_to("b/k/bar", 3.0, 1.0, 0.0)).moved.len(), 2);
    assert!(solid(&dresser, MAT).base().distance(DVec3::new(13.0, 1.1, 1.0)) < 0.001);
    apply(&mut dresser, remove("b/r/h"));
    assert_eq!(solid(&dresser, MAT).on, "b/k/bar", "the desk that it came from does not matter");
    assert_eq!(apply(&mut dresser, remove("b/k/bar")).moved.len(), 2);
    assert_eq!([MAT, GLASS].map(|id| solid(&dresser, id).on), ["b/k", MAT]);

    apply(&mut dresser, remove("b/k"));
    assert!(dresser.leftovers().unwrap().iter().any(|it| it.id == GLASS && it.cause.contains("room")));
    assert_eq!(apply(&mut dresser, put(MAT, "b/r")).added.len(), 2);
}

#[test]
fn a_thing_that_is_pushed_off_its_spot_does_not_hide_in_a_cupboard() {
    let mut dresser = dress(
        &study(),
        &scene([piece("h", "Desk/Plain"), at("c", "Cupboard", 3.0, 0.0, 0.0), at("lid", "Bar", 9.0, 0.0, 0.0)]),
        0,
    );
    apply(&mut dresser, put(MUG, "b/r/c"));
    apply(&mut dresser, Edit::Move { id: "b/r/lid".into(), at: Some(DVec3::new(3.0, 0.9, 0.0)), yaw: None });
    assert_eq!(solid(&dresser, MUG).on, "b/r");
}

#[test]
fn edits_reach_rooms_that_are_not_entered() {
    let library = study();
    let mut dresser = Dresser::open(library.clone(), home(), Default::default()).unwrap();
    assert!(apply(&mut dresser, put(MUG, "b/k/bar")).is_empty());
    assert_eq!(dresser.placements().count(), 0);
    assert_eq!(dresser.enter("b/k").unwrap().added[0].id, MUG);
    assert!(dresser.enter("b/r").unwrap().added.iter().all(|it| it.id != MUG));
}
