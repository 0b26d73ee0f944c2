//! Random play against a simple model: the player owns exactly what they have lifted.

use std::sync::Arc;

use setdress::{
    Dresser, Edit, Library,
    glam::{DVec3, vec3},
    scene::{Room, Scene},
};

use crate::{
    invariants::RULES,
    shops::{buy, restock, set_stock, shop, shown},
    support::*,
};

const HOSTS: [&str; 5] = ["home/desk", "home/shelf", "home/stool", "front/h", "back/g"];
const ROOMS: [&str; 3] = ["home", "front", "back"];

/// The same pieces under rules that are written differently.
fn versions() -> Vec<Arc<Library>> {
    let rewrites = [
        ("", ""),
        ("COUNT = { 2, 7 }", "COUNT = 9"),
        ("'Product/Bottle' }", "'Product/Jar', ID = 'Product/Bottle' }"),
        ("ID = 'books'", "ID = 'novels'"),
    ];
    let shelves = ["COUNT = 2", "COUNT = { 1, 4 }, FILL = 0.6", "COUNT = 2, CHANCE = 0.7", "COUNT = 2"];
    let version = |((old, new), shelves)| library(&[vec![file("all", "", &RULES.replace(old, new))], grocer(shelves)]);
    rewrites.into_iter().zip(shelves).map(version).collect()
}

fn street() -> Scene {
    let furniture = [
        at("desk", "Desk/Hutch", 2.0, 1.0, 0.0),
        at("shelf", "Shelf/Cramped", 2.0, 3.0, 180.0),
        at("stool", "Stool", 4.0, 2.0, 0.0),
    ];
    let home = Room { size: Some(vec3(5.0, 2.5, 4.0)), ..room("home", furniture) };
    let buildings =
        vec![building("a", [home.clone(), shop("front"), shop("back")]), building("b", [home, shop("front")])];
    Scene { buildings, ..Scene::default() }
}

fn random_edit(dresser: &Dresser, dice: &mut Dice) -> Edit {
    let owned: Vec<_> = dresser.save().bundles().flatten().map(|thing| thing.id.to_string()).collect();
    let mut objects = if dice.below(2) == 0 { owned } else { ids(dresser, dice.pick(&["", "", "Jar", "Book", "Mat"])) };
    objects.push("a/home/desk/any:nothing#0".into());
    let (id, building) = (dice.pick(&objects), dice.pick(&["a", "a", "b"]));
    let [host, room] = [&HOSTS[..], &ROOMS].map(|ids| format!("{building}/{}", dice.pick(ids)));
    let (item, x, z) = (dice.pick(&["honey", "honey", "beans"]), dice.between(0.5, 4.5), dice.between(0.5, 3.5));
    match dice.below(40) {
        0..7 => take(&id),
        7..9 => Edit::PickUp { id },
        9..19 => put(&id, &host),
        19..21 => put(&id, &room),
        21..24 => Edit::Put { id, on: room, at: Some(DVec3::new(x, dice.pick(&[0.0, 0.75]), z)), yaw: Some(x * 80.0) },
        24..26 => buy(&id, None),
        26..30 => buy(&dice.pick(&[building.into(), room]), Some(item)),
        30..32 => restock(&dice.pick(&[building.into(), room])),
        32 => set_stock(building, item, dice.below(8) as u32),
        33 => remove(&dice.pick(&[&host, &host, &host, &room]).clone()),
        _ => move_to(&host, x, z, dice.between(0.0, 360.0)),
    }
}

/// The pieces of all that the player owns, sorted.
fn belongings(dresser: &Dresser) -> Vec<String> {
    let mut pieces: Vec<_> = dresser.save().bundles().flatten().map(|thing| thing.piece.to_string()).collect();
    pieces.sort();
    pieces
}

/// The pieces that an edit that went through adds to the player's: what it named, with all that stood on that.
fn lifted(before: &Client, was_owned: &[String], edit: &Edit) -> Vec<String> {
    let id = match edit {
        Edit::Buy { item: Some(item), .. } => {
            return vec![if item == "honey" { "Product/Jar" } else { "Product/Tin" }.into()];
        }
        Edit::Take { id } | Edit::PickUp { id } | Edit::Put { id, .. } | Edit::Buy { id, .. }
            if !was_owned.contains(id) =>
        {
            id
        }
        _ => return Vec::new(),
    };
    let is_on_it =
        |it| std::iter::successors(Some(it), |it: &&setdress::Placement| before.0.get(&it.on)).any(|it| it.id == *id);
    before.0.values().filter(|it| is_on_it(it)).map(|it| it.piece.to_string()).collect()
}

/// Each thing is in the hand or inventory, or on show, or listed as left over, and no other object has its id.
fn assert_each_is_in_one_place(dresser: &mut Dresser, client: &Client) {
    let (leftovers, save) = (dresser.leftovers().unwrap(), dresser.save());
    assert_eq!(save.check(), Ok(()));
    let held: Vec<_> = save.hand.iter().chain(&save.inventory).flatten().collect();
    for thing in save.bundles().flatten() {
        let is_left_over = leftovers.iter().any(|it| it.id == thing.id && !it.cause.contains("taken"));
        match client.0.get(thing.id.as_str()) {
            Some(seen) => assert!(seen.piece == thing.piece && !held.contains(&thing), "{thing:?} is there twice"),
            None => assert!(held.contains(&thing) || is_left_over, "{thing:?} is lost"),
        }
    }
    for building in ["a", "b"] {
        for item in ["honey", "beans"] {
            let left = dresser.stock(building, item).ok().flatten().unwrap_or(u32::MAX);
            assert!(shown(dresser, building, item) <= left as usize, "more {item} is shown than is left");
        }
    }
}

#[test]
fn no_object_is_lost_or_duplicated() {
    let (versions, mut done) = (versions(), 0);
    for seed in 0..16 {
        let (mut dice, mut library, mut model) = (Dice::new(seed), &versions[0], Vec::new());
        let mut dresser = dress(library, &street(), seed);
        let mut client = Client::new(&dresser);
        for step in 0..100 {
            if dice.below(12) == 0 {
                library = &versions[dice.below(versions.len())];
                dresser = reload(library, &dresser);
                client = Client::new(&dresser);
            }
            // A room may be out of sight while it is changed.
            let (edit, away) = (random_edit(&dresser, &mut dice), format!("a/{}", dice.pick(&ROOMS)));
            let (save, scene) = (dresser.save().clone(), dresser.scene());
            let owned: Vec<_> = save.bundles().flatten().map(|thing| thing.id.to_string()).collect();
            let gain = lifted(&client, &owned, &edit);
            client.apply(dresser.leave(&away).unwrap_or_default());
            match dresser.apply(&edit) {
                Ok(diff) => {
                    client.apply(diff);
                    model.extend(gain);
                    model.sort();
                    done += 1;
                }
                Err(_) => assert!(*dresser.save() == save && dresser.scene() == scene, "{edit:?}"),
            }
            client.apply(dresser.enter(&away).unwrap_or_default());

            let context = (seed, step, edit);
            assert_eq!(belongings(&dresser), model, "{context:?}");
            assert_each_is_in_one_place(&mut dresser, &client);
            client.assert_sees(&dresser, &context);
            client.assert_sees(&reload(library, &dresser), &context);
            if step % 5 == 0 {
                assert_sound(&dresser);
            }
        }
    }
    assert!(done > 800, "only {done} of 1,600 edits went through");
}

#[test]
fn only_the_rooms_in_range_are_dressed() {
    let house = |index: usize| {
        let mut house = scene([at("desk", "Desk/Hutch", 1.0, 1.0, 0.0)]).buildings.remove(0);
        (house.id, house.pose.at.x) = (format!("h{index}").into(), 10.0 * index as f64);
        house
    };
    let street = setdress::scene::Scene { buildings: (0..9).map(house).collect(), ..Default::default() };
    let mut dresser = crate::support::outside::outdoors(&street, 0);
    let (all, mut client) = (placed(&dresser), Client::new(&dresser));
    // The first is left only at 15 m, where a room is entered at 12.
    for (x, entered) in [(0.0, 0..2), (14.0, 0..3), (50.0, 4..7), (500.0, 0..0), (-5.0, 0..1)] {
        client.apply(dresser.enter_near(setdress::glam::DVec3::X * x, 12.0).unwrap());
        let is_near = |id: &str| entered.clone().any(|index| id.starts_with(&format!("h{index}/")));
        let near: Vec<_> = all.iter().filter(|it| is_near(&it.id)).cloned().collect();
        assert!(placed(&dresser) == near && client.0.len() == near.len(), "at {x}");
    }
}
