//! One mod, scene and edit, as different people would type and save them.

use std::fs;

use unicode_normalization::UnicodeNormalization;

use super::*;
use crate::{Assets, SceneFile, files};

const FILES: [(&str, &str); 10] = [
    (
        "Sets/café.json",
        r#"{"pieces": [{"name": "Étagère/Low one", "mesh": "Modèles/low one.obj"},
            {"name": "Product/Pâté", "size": [0.1, 0.1, 0.1]}]}"#,
    ),
    (
        "Modèles/low one.obj",
        "mtllib chêne.mtl\nusemtl oak\nv 0 1 0\nv 0 1 1\nv 1 1 1\nv 1 1 0\nv 0 0 0\nf 1 2 3 4\nf 1 4 5\n",
    ),
    ("Modèles/chêne.mtl", "newmtl oak\nKd 1 0 0\n"),
    (
        "Rooms/Dressing/épicerie.uldressing",
        "-- Goods.\nreturn { GRAMMARS = \"épicerie\", RULES = { { ID = \"à vendre\", ON = \"Étagère/Low one\", STOCK = \"shop\" } } }\n",
    ),
    ("Rooms/épicerie.ulroom", "return {\n SETS = \"café\" }\n"),
    ("Shops/marché.ulshop", "return {\n VENUES = \"marché\", ITEMS = \"pâté\" }\n"),
    ("Items/pâté.ulitem", "Piece: Product/Pâté\nPrice: 2\n"),
    ("Items/room_objects.json", "{\"Product/Pâté\": \"pâté\"}\n"),
    (
        "scene.json",
        r#"{"buildings": [{"id": "café", "rooms": [{"id": "back room", "venue": "marché", "grammar": "épicerie",
            "furniture": [{"id": "étagère", "piece": "Étagère/Low one"}]}]}]}"#,
    ),
    ("edit.json", "{\"op\": \"reroll\",\n\"id\": \"café/back room/étagère\"}\n"),
];

/// The hash of the result, once `save` has had each file's path and text. Any problem is an error.
fn result(save: impl Fn(&str, &str) -> (String, Vec<u8>)) -> Result<u64, Problem> {
    let dir = tempfile::tempdir().unwrap();
    for (path, bytes) in FILES.map(|(path, text)| save(path, text)) {
        let path = dir.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let assets = Assets::load(false, &[dir.path().into()]).map_err(|mut failure| failure.0.remove(0))?;
    let mut world = assets.dress(SceneFile::open(&files::resolve(dir.path(), "scene.json"))?)?;
    world.apply_json(&files::read_text(&files::resolve(dir.path(), "edit.json"), 1000)?)?;
    assert!(world.placements().count() > 0);
    [assets.warnings(), world.warnings()].concat().pop().map_or(Ok(world.hash()), Err)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_gives_one_result() {
    let plain = result(|path, text| (path.into(), text.into())).unwrap();
    let ways: [fn(&str) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        |text| text.nfd().collect::<String>().into(),
    ];
    for (index, way) in ways.into_iter().enumerate() {
        assert_eq!(result(|path, text| (path.into(), way(text))), Ok(plain), "way {index}");
    }
    assert_eq!(result(|path, text| (path.nfd().collect(), text.into())), Ok(plain));
    let shouted = |path: &str| {
        let (folder, name) = path.rsplit_once('/').unwrap_or((".", path));
        let (stem, extension) = name.split_once('.').unwrap();
        format!("{}/{stem}.{}", folder.to_uppercase(), extension.to_uppercase())
    };
    assert_eq!(result(|path, text| (shouted(path), text.into())), Ok(plain));
}

#[test]
fn every_way_of_typing_gives_one_result() {
    let plain = result(|path, text| (path.into(), text.into())).unwrap();
    for (ending, changes) in [
        ("", &[("Étagère/", "Étagère\\\\"), ("Modèles/", "Modèles\\\\")][..]),
        (".ulitem", &[("/", "\\"), ("Piece", "PIECE"), (": ", " :\t")]),
        (".json", &[("}", ", /* A note. */ }"), ("\n", " // A note.\n")]),
        (".json", &[("\"id\"", "\"ID\""), ("\"mesh\"", "\"Mesh\""), ("reroll", "Reroll"), ("Low one", "LOW ONE")]),
        (".uldressing", &[("RULES", "rules"), ("ON =", "On ="), ("shop", "SHOP"), ("Étagère", "étagère")]),
        (".obj", &[("\nv ", "\nV "), ("f 1 2", "F 1 2"), ("mtllib", "MTLLIB")]),
    ] {
        let retyped = |path: &str, text: &str| {
            let changes = changes.iter().filter(|_| path.ends_with(ending));
            (path.into(), changes.fold(text.to_owned(), |text, (old, new)| text.replace(old, new)).into())
        };
        assert_eq!(result(retyped), Ok(plain), "{changes:?}");
    }
}

#[test]
fn text_in_an_unknown_encoding_is_refused_by_name() {
    let latin = |text: &str| text.chars().map(|letter| letter as u8).collect();
    let unmarked = |text: &str| utf16(&text.replace(|letter: char| !letter.is_ascii(), "e"), u16::to_le_bytes);
    for (spoilt, _) in FILES.iter().filter(|(path, _)| !path.starts_with("Modèles")) {
        for way in [latin, unmarked] {
            let problem = result(|path, text| (path.into(), if path == *spoilt { way(text) } else { text.into() }));
            assert_eq!(problem.unwrap_err().message, "this is not UTF-8 text", "{spoilt}");
        }
    }
}

#[test]
fn groups_that_differ_only_in_letter_case_earn_a_warning() {
    let things = "[{id: 'a', piece: 'P', group: 'work'}, {id: 'b', piece: 'P', group: 'Work'}]";
    for (scene, words) in [
        (format!("{{objects: {things}}}"), "`work` and `Work` are two groups outdoors"),
        (format!("{{buildings: {{id: 'b', rooms: {{id: 'r', furniture: {things}}}}}}}"), "two groups in `b/r`"),
    ] {
        assert!(SceneFile::parse("a", scene).unwrap().warnings[0].message.contains(words));
    }
}
