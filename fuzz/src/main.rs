//! Feeds one reader, named by `SETDRESS_FUZZ`, and then uses whatever it accepts. See `README.md`.
#![no_main]

mod mutate;

use std::{
    collections::BTreeMap,
    env, io,
    sync::{Arc, LazyLock},
};

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use setdress::{
    Assets, Options, Place, Problem, SceneFile, World,
    edit_file::Request,
    glb,
    model::Model,
    read::ModSource,
    report::{self, Sources},
    results::{self, Explanations, Measurement},
    save_file,
    scene_file::scene_to_json,
    stage::{Node, Stage},
};

const SCENE: &str = include_str!("../seeds/scene/street.json");

/// A small mod of boxes, which is quicker to measure than the built-in one. A target replaces some of its files.
const MOD: [(&str, &str); 6] = [
    ("Sets/boxes.json", include_str!("../seeds/set/boxes.json")),
    ("Rooms/Dressing/rules.uldressing", include_str!("../seeds/lua/rules.uldressing")),
    ("Rooms/store.ulroom", include_str!("../seeds/lua/store.ulroom")),
    ("Shops/store.ulshop", include_str!("../seeds/lua/store.ulshop")),
    ("Items/jam.ulitem", include_str!("../seeds/item/jam.ulitem")),
    ("Items/room_objects.json", include_str!("../seeds/item/room_objects.json")),
];

static TARGET: LazyLock<String> = LazyLock::new(|| env::var("SETDRESS_FUZZ").expect("SETDRESS_FUZZ names a target"));
static BUILT_IN: LazyLock<Assets> = LazyLock::new(|| Assets::read(&[ModSource::Builtin]).unwrap());
static BOXES: LazyLock<Assets> = LazyLock::new(|| boxes(&[]).unwrap());

fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    let outcome = match TARGET.as_str() {
        "lua" if text.contains("PERSONALITY") => use_mod("Rooms/store.ulroom", &text),
        "lua" if text.contains("ITEMS") => use_mod("Shops/store.ulshop", &text),
        "lua" if text.contains("BASE") => use_mod("Rooms/Dressing/more.uldressing", &text),
        "lua" => use_mod("Rooms/Dressing/rules.uldressing", &text),
        "item" if text.starts_with('{') => use_mod("Items/room_objects.json", &text),
        "item" => use_mod("Items/jam.ulitem", &text),
        "set" => use_mod("Sets/boxes.json", &text),
        "scene" => use_scene(&text),
        "save" => use_save(&text),
        "edits" => use_edits(&text),
        "gltf" => use_model("model.gltf", "model.bin", data),
        "obj" => use_model("model.obj", "model.mtl", data),
        "catalog" => use_pieces("model.obj", vec![("Measured/model.obj.bin", data)]),
        other => panic!("there is no target `{other}`"),
    };
    if let Err(problem) = outcome {
        show(&[problem], &text);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate::mutate(data, size, most, seed) });

/// Renders problems with their source lines.
fn show(problems: &[Problem], text: &str) {
    for problem in problems {
        let mut sources = Sources::default();
        if let Place::File(origin) = &problem.place {
            sources.insert(origin.file.clone(), text);
        }
        report::render(problem, &sources, false);
    }
}

/// The mod of boxes, with files added or replaced.
fn boxes(changes: &[(&str, &[u8])]) -> Result<Assets, Problem> {
    let usual = MOD.into_iter().map(|(path, text)| (path, text.as_bytes()));
    let files: BTreeMap<_, _> = usual.chain(changes.iter().copied()).collect();
    let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect();
    Assets::read(&[ModSource::Memory { name: "mod".into(), files }]).map_err(|mut failure| failure.0.remove(0))
}

fn use_mod(path: &str, text: &str) -> Result<(), Problem> {
    let assets = boxes(&[(path, text.as_bytes())])?;
    show(&[assets.warnings(), assets.library.check(None)].concat(), text);
    let mut world = dress(&assets, SCENE, None)?;
    show(&world.warnings(), text);
    play(&mut world);
    save_file::parse("written", &world.save_text()).expect("a save that was written reads");
    Ok(())
}

fn use_scene(text: &str) -> Result<(), Problem> {
    let file = SceneFile::parse("scene", text)?;
    let spelled = scene_to_json(&file.scene);
    let again = SceneFile::parse("spelled", &spelled).expect("a scene that was written reads");
    assert_eq!(scene_to_json(&again.scene), spelled);
    assert_eq!(file.rewritten(&file.scene), text);

    // Only the demos need the built-in pieces.
    let mut world = dress(if text.contains("Post") { &BOXES } else { &BUILT_IN }, text, None)?;
    show(&world.warnings(), text);
    world.stage()?;
    let owners: Vec<_> = world.exteriors().map(|exterior| exterior.id().to_string()).take(2).collect();
    for (id, op) in owners.into_iter().zip(["reroll", "remove"]) {
        _ = world.apply_json(&format!(r#"{{"op": "{op}", "id": {id:?}}}"#));
    }
    play(&mut world);
    reopen(&world);
    Ok(())
}

fn use_save(text: &str) -> Result<(), Problem> {
    let mut world = dress(&BOXES, SCENE, Some(text))?;
    save_file::leftovers(&mut world)?;
    play(&mut world);
    reopen(&world);
    Ok(())
}

/// Each line is an edit.
fn use_edits(text: &str) -> Result<(), Problem> {
    let requests = text.lines().take(12).map(|line| Request::parse("edit", line)).collect::<Result<Vec<_>, _>>()?;
    let mut world = dress(&BOXES, SCENE, None)?;
    for request in requests {
        let before = world.hash();
        match world.resolve(request).and_then(|edit| world.apply(&edit)) {
            Ok(diff) => results::write_diff(&diff, &mut io::sink()).unwrap(),
            Err(_) => assert_eq!(world.hash(), before, "a refused edit changes nothing"),
        }
    }
    reopen(&world);
    Ok(())
}

/// What follows the first zero byte is the file beside the model, unless the whole is a GLB.
fn use_model(name: &str, beside: &str, data: &[u8]) -> Result<(), Problem> {
    let end = data.iter().position(|&byte| byte == 0).filter(|_| !data.starts_with(b"glTF")).unwrap_or(data.len());
    let image = b"\x89PNG\r\n\x1a\n IEND";
    let files = vec![(name, &data[..end]), (beside, data.get(end + 1..).unwrap_or_default()), ("map.png", image)];
    let model = load(name, files.clone())?;
    Measurement::new(&model, 1.0).write_json(&mut io::sink()).unwrap();

    let (triangles, mut exported) = (model.mesh().triangles().count(), Vec::new());
    let node = Node::new("model".into(), "furniture", "Model", model, Default::default());
    glb::write(&Stage { nodes: vec![node] }, &mut exported).unwrap();
    let again = load("again.glb", vec![("again.glb", &exported)]).expect("an export reads");
    assert_eq!(again.mesh().triangles().count(), triangles);
    use_pieces(name, files)
}

/// The boxes, of which a desk, a mug and a barn are the model `name` among `files`.
fn with_model(name: &str, files: Vec<(&str, &[u8])>) -> Result<Assets, Problem> {
    let pieces = ["Barn", "Desk", "Product/Mug"].map(|piece| format!(r#"{{"name": "{piece}", "mesh": "{name}"}}"#));
    let set = format!(r#"{{"pieces": [{}]}}"#, pieces.join(","));
    // The later file of one name adds to the set.
    boxes(&[&files[..], &[("sets/boxes.json", set.as_bytes())]].concat())
}

fn load(name: &str, files: Vec<(&str, &[u8])>) -> Result<Arc<Model>, Problem> {
    let assets = with_model(name, files)?;
    assets.model(assets.library.piece_in("boxes", "Desk").unwrap())
}

fn use_pieces(name: &str, files: Vec<(&str, &[u8])>) -> Result<(), Problem> {
    dress(&with_model(name, files)?, SCENE, None).map(drop)
}

fn dress(assets: &Assets, scene: &str, save: Option<&str>) -> Result<World, Problem> {
    let save = save.map(|text| save_file::parse("save", text)).transpose()?.unwrap_or_default();
    let mut world = assets.open(SceneFile::parse("scene", scene)?, Options { save, ..Options::default() })?;
    world.enter_all(&|_| ())?;
    for placed in world.placements() {
        let (position, rotation) = placed.transform();
        assert!(position.is_finite() && rotation.is_finite() && placed.scale().is_finite(), "{}", placed.id());
    }
    Ok(world)
}

/// Asks about the first and last objects indoors, and moves them about as a player would. Any of it may be refused.
fn play(world: &mut World) {
    let ends = [world.placements().next(), world.rooms().flat_map(|room| room.placements()).last()];
    let ends: Vec<_> = ends.iter().flatten().map(|placed| (placed.id().to_string(), placed.on().to_string())).collect();
    for (id, on) in ends {
        _ = Explanations::new(world, &on).map(|told| told.to_string());
        _ = world.apply_json(&format!(r#"{{"op": "take", "id": {id:?}}}"#));
        _ = world.apply_json(&format!(r#"{{"op": "put", "id": {id:?}, "on": {on:?}}}"#));
    }
    _ = world.apply_json(r#"{"op": "restock", "id": "store"}"#);
}

/// The files that a world leaves behind must give what it shows.
fn reopen(world: &World) {
    let again = dress(world.assets(), &world.scene_text(), Some(&world.save_text())).expect("what was written opens");
    assert_eq!((again.hash(), again.save_text()), (world.hash(), world.save_text()));
}
