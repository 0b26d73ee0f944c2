//! Goods on shelves, and the stock behind them.

use setdress::{
    Dresser, Edit,
    glam::DVec3,
    save::Save,
    scene::{Room, Scene},
};

use crate::support::*;

const FIELDS: &str = "COUNT = { 2, 4 }, FILL = 0.85";

pub fn shop(id: &str) -> Room {
    venue("grocer", room(id, [piece("h", "Display/Shelf"), at("g", "Display/Gondola", 0.0, 3.0, 0.0)]))
}

pub fn buy(id: &str, item: Option<&str>) -> Edit {
    Edit::Buy { id: id.into(), item: item.map(Into::into) }
}

pub fn restock(id: &str) -> Edit {
    Edit::Restock { id: id.into() }
}

pub fn set_stock(id: &str, item: &str, count: u32) -> Edit {
    Edit::SetStock { id: id.into(), item: item.into(), count }
}

/// How many of an item are for sale under an id.
pub fn shown(dresser: &Dresser, within: &str, item: &str) -> usize {
    let goods = dresser.placements().filter(|it| it.is_for_sale() && it.item().unwrap() == item);
    goods.filter(|it| it.id().to_string().starts_with(within)).count()
}

fn one_host(name: &str) -> Scene {
    house([venue("grocer", room("r", [piece("h", name)]))])
}

#[test]
fn goods_stand_in_runs_along_the_front_within_fill() {
    let (library, mut sold) = (library(&[grocer("COUNT = 3, FILL = 0.6")]), [0; 3]);
    for mut dresser in seeds(&library, &one_host("Display/Shelf"), 200) {
        apply(&mut dresser, set_stock("b", "honey", 1000));
        let goods = assert_sound(&dresser);
        for height in [0.3, 0.7, 1.1] {
            let mut level: Vec<_> = goods.iter().filter(|it| (it.min.y - height).abs() < 0.001).collect();
            level.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
            assert!(level.iter().all(|it| it.max.z > 0.17 && degrees_between(it.front(), DVec3::Z) < 0.01));
            let runs: Vec<_> = level.chunk_by(|a, b| b.min.x - a.max.x < 0.015).collect();
            assert_eq!(runs.len(), 3);
            assert!(
                runs.iter().all(|run| (2..=6).contains(&run.len()) && run.iter().all(|it| it.piece == run[0].piece))
            );
            assert!(runs.iter().map(|run| run[run.len() - 1].max.x - run[0].min.x).sum::<f64>() <= 0.6 * 1.6);
        }
        sold.iter_mut().zip(["beans", "milk", "wine"]).for_each(|(sold, item)| *sold += shown(&dresser, "", item));
    }
    assert!(sold[0] > sold[1] && sold[1] > sold[2] && sold[2] > 0, "the cheap come more often: {sold:?}");
}

#[test]
fn a_gondolas_far_half_faces_the_other_aisle() {
    for dresser in seeds(&library(&[grocer(FIELDS)]), &one_host("Display/Gondola"), 50) {
        let goods = assert_sound(&dresser);
        assert!(goods.iter().all(|it| it.base().z.abs() > 0.35 && it.front().z * it.base().z.signum() > 0.999));
        assert!([1.0, -1.0].iter().all(|side| goods.iter().filter(|it| it.base().z * side > 0.0).count() >= 4));
    }
}

#[test]
fn a_limited_line_is_shared_over_rooms_and_each_purchase_takes_one_off() {
    let (library, scene, mut seen) = (library(&[grocer(FIELDS)]), house(["r", "s", "t"].map(shop)), 0);
    for mut dresser in seeds(&library, &scene, 100) {
        let jars = shown(&dresser, "", "honey");
        assert!(jars <= 5);
        seen += jars;
        let mut singly = Dresser::open(library.clone(), dresser.scene(), Default::default()).unwrap();
        singly.enter("b/s").unwrap();
        assert_eq!(shown(&singly, "", "honey"), shown(&dresser, "b/s", "honey"));

        for sold in 1..=jars {
            let jar = ids(&dresser, "Jar").remove(0);
            let edit = [buy("b", Some("Best Honey")), buy(&jar, None), take(&jar)][sold % 3].clone();
            let diff = apply(&mut dresser, edit);
            assert_eq!((diff.removed.len(), diff.added.len(), diff.moved.len()), (1, 0, 0));
            assert_eq!(dresser.stock("b", "honey"), Ok(Some(5 - sold as u32)));
            assert_eq!(reload(&library, &dresser).hash(), dresser.hash());
        }
        assert_says(refused(&mut dresser, buy("b", Some("honey"))), "no `honey` left");
    }
    assert!(seen > 300, "{seen} jars on 100 seeds");
}

#[test]
fn only_restocking_brings_goods_back_and_the_player_keeps_theirs() {
    let library = library(&[grocer(FIELDS)]);
    let mut dresser = dress(&library, &house([shop("r"), room("home", [piece("h", "Bar")])]), 0);
    let full = placed(&dresser);
    let tin = ids(&dresser, "Tin").remove(0);
    apply(&mut dresser, buy(&tin, None));
    apply(&mut dresser, buy("b/r", Some("beans")));
    apply(&mut dresser, put(&tin, "b/home/h"));
    assert_says(refused(&mut dresser, buy(&tin, None)), "not for sale");
    dresser.leave("b/r").unwrap();
    assert_eq!(dresser.enter("b/r").unwrap().added.len(), full.len() - 2);
    assert_eq!(dresser.stock("b", "beans"), Ok(None));

    assert_says(refused(&mut dresser, restock("b/home")), "no shop");
    apply(&mut dresser, restock("b/r"));
    let now = Client::new(&dresser).0;
    assert!(now.len() == full.len() + 1 && full.iter().all(|it| now[&it.id] == *it));
    assert_eq!(dresser.save().inventory.len(), 1);
    assert!(!now.contains_key(dresser.save().inventory[0][0].id.as_str()));
}

#[test]
fn kept_goods_get_ids_of_their_own_though_a_save_has_lost_count() {
    let library = library(&[grocer(FIELDS)]);
    let mut dresser = dress(&library, &house([shop("r")]), 0);
    let tin = ids(&dresser, "Tin").remove(0);
    for _ in 0..2 {
        dresser = load(&library, dresser.scene(), Save { restocks: 0, ..dresser.save().clone() });
        apply(&mut dresser, buy(&tin, None));
        apply(&mut dresser, restock("b"));
    }
    assert_eq!((dresser.save().inventory.len(), dresser.save().check()), (2, Ok(())));
}

#[test]
fn a_game_can_set_the_stock() {
    // Stock is dealt from the furniture list alone, so a shelf that drew few beans can leave some of them unshown.
    let (library, mut all_shown) = (library(&[grocer(FIELDS)]), 0);
    for mut dresser in seeds(&library, &house([shop("r")]), 50) {
        let full = dresser.hash();
        apply(&mut dresser, buy("b", Some("beans")));
        for count in [4, 0, 1, 7] {
            apply(&mut dresser, set_stock("b/r", "beans", count));
            assert_eq!(dresser.stock("b", "beans"), Ok(Some(count)));
            assert!(shown(&dresser, "", "beans") <= count as usize);
            all_shown += shown(&dresser, "", "beans");
        }
        assert_says(refused(&mut dresser, set_stock("b", "beens", 1)), "did you mean `beans`?");
        apply(&mut dresser, restock("b"));
        assert!(dresser.hash() == full && dresser.save().buildings.is_empty());
    }
    assert!(all_shown >= 50 * 12 * 9 / 10, "{all_shown}");
}

#[test]
fn two_grocers_share_nothing() {
    let scene = Scene { buildings: ["a", "b"].map(|id| building(id, [shop("r")])).into(), ..Scene::default() };
    let mut dresser = dress(&library(&[grocer(FIELDS)]), &scene, 0);
    let mut diffs = vec![apply(&mut dresser, set_stock("a", "honey", 0)), apply(&mut dresser, buy("a", Some("beans")))];
    assert_eq!(dresser.stock("b", "honey"), Ok(Some(5)));
    assert!(apply(&mut dresser, restock("b")).is_empty());
    diffs.push(apply(&mut dresser, restock("a")));
    assert!(
        diffs
            .iter()
            .flat_map(|diff| diff.removed.iter().chain(diff.added.iter().map(|it| &it.id)))
            .all(|id| id.starts_with("a/"))
    );
}
