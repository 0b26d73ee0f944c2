use std::{fs, path::Path};

use super::*;

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let dir = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = dir.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    dir
}

fn load(dirs: &[&Path]) -> Result<Mods, Vec<Problem>> {
    Mods::load(false, &dirs.iter().map(PathBuf::from).collect::<Vec<_>>())
}

#[test]
fn names_match_in_any_case_and_files_are_sorted() {
    let dir = folder(&[
        ("ROOMS/dressing/b.ULDRESSING", "return {}"),
        ("ROOMS/dressing/C.uldressing", "-- Old line endings.\rreturn {}"),
        ("ROOMS/dressing/A.uldressing", "return {}"),
        ("ROOMS/dressing/._A.uldressing", "\0"),
        ("notes.json", "not ours"),
    ]);
    let mods = load(&[dir.path()]).unwrap();
    assert_eq!(mods.warnings, []);
    assert_eq!(mods.content[0].dressings.iter().map(|file| file.name.as_str()).collect::<Vec<_>>(), ["A", "b", "C"]);
}

#[test]
fn missing_empty_and_misplaced_are_reported() {
    let dir = folder(&[("Rooms/a.uldressing", ""), ("Shops/b.ulshop.txt", "")]);
    let warnings: Vec<_> = load(&[dir.path()]).unwrap().warnings.iter().map(Problem::to_string).collect();
    assert_eq!(warnings.len(), 3);
    for (warning, words) in warnings.iter().zip(["has no sets", "belongs in Rooms/Dressing", "ends in `.ulshop`"]) {
        assert!(warning.contains(words), "{warning}");
    }
    assert!(load(&[&dir.path().join("absent")]).unwrap_err()[0].message.contains("cannot read the mod's folder"));
}

#[cfg(feature = "models")]
const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 3 2\n";

#[cfg(feature = "models")]
#[test]
fn models_load_when_used_and_are_shared() {
    let set = r#"{"pieces": [{"name": "A", "mesh": "m/t.obj"}, {"name": "B", "mesh": "./m\\t.obj"},
        {"name": "Lost", "mesh": "lost.obj"}, {"name": "C", "mesh": "m/t.obj"}]}"#;
    let first = folder(&[("Sets/s.json", set), ("m/t.obj", TRIANGLE)]);
    let second = folder(&[("Sets/S.json", r#"{"pieces": [{"name": "c", "size": [1, 1, 1]}]}"#)]);
    let mods = load(&[first.path(), second.path()]).unwrap();
    let model = |piece| mods.model("S", piece).unwrap().unwrap();
    assert!(Arc::ptr_eq(&model("a"), &model("B")) && Arc::ptr_eq(&model("C"), &model("c")));
    assert_eq!((model("A").mesh().opaque.len(), model("C").mesh().opaque.len()), (1, 12));
    assert!(mods.model("s", "D").is_none());
    let lost = mods.content[0].sets[0].pieces[2].mesh.load().unwrap_err().to_string();
    assert!(lost.contains("s.json:2:34: ") && lost.contains("lost.obj"), "{lost}");
}

#[cfg(all(unix, feature = "models"))]
#[test]
fn links_may_not_leave_the_mod() {
    let set = r#"{"pieces": [{"name": "A", "mesh": "t.obj"}]}"#;
    let dir = folder(&[("mod/Sets/s.json", set), ("mod/kept", "Price: 1"), ("t.obj", TRIANGLE), ("out/a.ulitem", "")]);
    let root = dir.path().join("mod");
    let link = |target, path| std::os::unix::fs::symlink(target, root.join(path)).unwrap();
    link("../t.obj", "t.obj");
    fs::create_dir(root.join("Items")).unwrap();
    link("../kept", "Items/in.ulitem");
    let mods = load(&[&root]).unwrap();
    assert_eq!(mods.content[0].items[0].price, Some(1.0));
    assert!(mods.model("s", "A").unwrap().unwrap_err().message.contains("leads out of"));

    link("../../out/a.ulitem", "Items/out.ulitem");
    link("../out", "Shops");
    let errors = load(&[&root]).unwrap_err();
    assert!(errors.len() == 2 && errors.iter().all(|error| error.message.contains("leads out of")), "{errors:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_mod_and_scenes_read_without_a_problem() {
    let shared = PathBuf::from(std::env::var_os("SETDRESS_SHARED").unwrap());
    let mods = load(&[&shared.join("assets")]).unwrap();
    assert_eq!(mods.warnings, []);
    assert!(mods.model("kenney", "Desk/Plain").unwrap().is_ok());
    for name in ["house.json", "awkward-furniture.json"] {
        assert_eq!(crate::scene_file::SceneFile::open(&shared.join("scenes").join(name)).unwrap().warnings, []);
    }
}

#[cfg(feature = "models")]
#[test]
fn a_mod_in_memory_has_its_own_models_and_no_others() {
    let holding = |set: &str, model: &str| {
        let pieces = r#"{"pieces": [{"name": "A", "mesh": "M\\t.obj"}, {"name": "Lost", "mesh": "Cargo.toml.obj"}]}"#;
        let finish = "newmtl oak\nmap_Kd ../Grain.png";
        in_memory(&[
            (&format!("Sets/{set}.json"), pieces),
            ("./m/T.obj", model),
            ("m/t.mtl", finish),
            ("grain.png", "png"),
        ])
    };
    let textured = format!("mtllib t.mtl\nusemtl oak\n{TRIANGLE}");
    let mods =
        Mods::read(&[holding("a", &textured), holding("b", &format!("mtllib ../../t.mtl\n{TRIANGLE}"))]).unwrap();
    let model = |set, piece| mods.model(set, piece).unwrap().map_err(|problem| problem.to_string());

    let texture = model("a", "A").unwrap().parts[0].material.colour_texture.clone().unwrap();
    assert_eq!(&*texture.image.bytes().unwrap(), b"png");
    assert!(model("a", "Lost").unwrap_err().contains("the mod has none of that name"));
    assert!(model("b", "A").unwrap_err().contains("leads out"));
}

#[test]
fn slips_in_the_names_of_files_and_folders_are_reported() {
    let slips = [
        "Rooms/Dressing/a.uldresing",
        "Rooms/Dressing/a.lua",
        "Rooms/Dressings/a.uldressing",
        "Room/Dressing/a.uldressing",
        "Dressing/a.uldressing",
        "Set/a.json",
        "Sets/a.jsonc",
        "Shop/a.ulshop",
    ];
    for slip in slips {
        let dir = folder(&[
            ("Items/a.ulitem", "Price: 1"),
            ("Items/own.json", ""),
            ("Shops/notes.lua", ""),
            ("Items/a.ulitem~", ""),
            (slip, ""),
        ]);
        let warnings = load(&[dir.path()]).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].message == "this file is not read", "{slip}: {warnings:?}");
    }
    assert_eq!(clean("./Items/a.ulitem", "Price: 1").items.len(), 1);
    assert!(problems_of("Shops/a.ulshop", "return { ITEM = 'a' }")[0].message.contains("no `ITEMS`"));
}

#[cfg(all(unix, feature = "models"))]
#[test]
fn links_that_are_hard_to_follow_may_not_leave_the_mod_either() {
    use std::os::unix::fs::symlink;

    let set = r#"{"pieces": [{"name": "A", "mesh": "a/b/t.obj"}]}"#;
    let dir = folder(&[("mod/Sets/s.json", set), ("mod/Items/a.ulitem", "Price: 1"), ("t.obj", TRIANGLE)]);
    let (root, outside) = (dir.path().join("mod"), dir.path().join("t.obj"));
    // Each link is short to name, and together they lead deeper than a path can be long.
    let deep = vec!["d".repeat(240); 9].join("/");
    for (from, link) in [(root.clone(), "a"), (root.join("a"), "b")] {
        fs::create_dir_all(from.join(&deep)).unwrap();
        symlink(&deep, from.join(link)).unwrap();
    }
    symlink(&outside, root.join("a/b/t.obj")).unwrap();
    assert!(load(&[&root]).unwrap().model("s", "A").unwrap().unwrap_err().message.contains("cannot follow"));

    symlink(&outside, root.join("Items/b\\c.ulitem")).unwrap();
    assert!(load(&[&root]).unwrap_err()[0].message.contains("leads out of"));
}
