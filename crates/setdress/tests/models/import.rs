use std::fs;

use serde_json::{Value, json};
use setdress::import::import;

use crate::{Folder, TRIANGLE_OBJ, assert_refused, gltf::File};

#[test]
fn pieces_are_named_from_folders_and_files() {
    let names = [
        ("Desk/oak_large.obj", "Desk/Oak/Large"),
        ("Desk/desk-steel.obj", "Desk/Steel"),
        ("Models/OBJ format/deskCorner.OBJ", "Desk/Corner"),
        ("sideTable/sideTable.obj", "Side/Table"),
        ("coffee tables/TVStand2.obj", "CoffeeTables/TV/Stand/2"),
        ("old_lamp/glTF/scene.obj", "Old/Lamp"),
        ("SM_Chair_01.obj", "Chair/01"),
        ("étagère.obj", "Étagère"),
        ("model.obj", "Model"),
        ("Lamp/tall.obj", "Lamp/Tall"),
        ("lampTall.obj", "Lamp/Tall/3"),
        ("lamp_tall_2.obj", "Lamp/Tall/2"),
    ];
    let folder = Folder::new();
    for (mesh, _) in names {
        folder.put(mesh, TRIANGLE_OBJ);
    }
    let imported = import(&folder.root(), "home", None).unwrap();
    let text = fs::read_to_string(folder.root().join("Sets/home.json")).unwrap();
    for (mesh, name) in names {
        assert!(text.contains(&format!("\n    {{\"name\": \"{name}\", \"mesh\": \"{mesh}\"}}")), "{name} in {text}");
    }
    assert_eq!((imported.pieces.len(), imported.warnings), (names.len(), vec![]));
}

#[test]
fn the_best_readable_format_is_the_one_piece() {
    let folder = Folder::new();
    folder.put("OBJ/desk.obj", TRIANGLE_OBJ);
    folder.put("OBJ/._desk.obj", "a resource fork");
    folder.put("glTF/desk.gltf", File::triangle().0.to_string());
    folder.put("GLB/desk.glb", "glTF");
    let imported = import(&folder.root(), "home", None).unwrap();
    let set: Value = serde_json::from_slice(&fs::read(imported.path).unwrap()).unwrap();
    assert_eq!(set["pieces"], json!([{ "name": "Desk", "mesh": "glTF/desk.gltf" }]));
    assert!(matches!(&imported.warnings[..], [warning] if warning.to_string().contains("desk.glb: skipped")));
}

#[test]
fn odd_units_earn_a_suggestion() {
    let folder = Folder::new();
    let warnings = |scale| format!("{:?}", import(&folder.root(), "home", scale).unwrap().warnings);
    folder.put("a.obj", TRIANGLE_OBJ.replace("v 1", "v 120"));
    folder.put("b.obj", TRIANGLE_OBJ.replace("v 1", "v 80"));
    assert!(warnings(None).contains("--scale 0.01"));
    assert_eq!([warnings(Some(0.01)), warnings(None)], ["[]", "[]"]);
    folder.put("c.obj", TRIANGLE_OBJ);
    assert!(warnings(None).contains("`C` is 0.010 m long"));
}

#[test]
fn only_an_untouched_set_is_replaced() {
    let folder = Folder::new();
    folder.put("a.obj", TRIANGLE_OBJ);
    let path = import(&folder.root(), "home", None).unwrap().path;
    fs::write(&path, fs::read_to_string(&path).unwrap().replace('\n', "\r\n")).unwrap();
    folder.put("b.obj", TRIANGLE_OBJ);
    assert_eq!(import(&folder.root(), "home", None).unwrap().pieces.len(), 2);

    let text = fs::read_to_string(&path).unwrap();
    for edited in [text.replace("\"A\"", "\"Desk\""), format!("// mine\n{text}"), "{\"format\": 1}".into()] {
        fs::write(&path, &edited).unwrap();
        assert_refused(import(&folder.root(), "HOME", None), &["left alone"]);
        assert_eq!(fs::read_to_string(&path).unwrap(), edited);
    }
}

#[test]
fn a_bad_call_writes_nothing() {
    let folder = Folder::new();
    assert_refused(import(&folder.root(), "home", None), &["no readable model"]);
    assert_refused(import(&folder.root().join("lost"), "home", None), &["lost", "cannot list"]);
    folder.put("a.obj", TRIANGLE_OBJ);
    for name in ["", "..", "../up", "a/b", "a\\b", "c:d"] {
        assert_refused(import(&folder.root(), name, None), &["cannot name a set"]);
    }
    for scale in [0.0, -1.0, f32::NAN] {
        assert_refused(import(&folder.root(), "home", Some(scale)), &["scale"]);
    }
    assert!(!folder.root().join("Sets").exists());
}
