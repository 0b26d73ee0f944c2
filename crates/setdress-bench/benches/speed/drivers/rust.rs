//! Each job through the Rust library.

use std::{fs, hint::black_box, path::Path};

use setdress::{
    Assets, Options, SceneFile, World, files,
    glam::{DQuat, DVec3, Vec3},
    model::Model,
    results::{Explanations, Measurement},
    save_file,
};
use setdress_preview::View;

use super::least;
use crate::timing::timed;

pub fn drive(job: &str, folder: &Path) -> Option<f64> {
    let text = |name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
    let mods = Vec::from_iter(Some(folder.join("mod")).filter(|path| path.exists()));
    let load = || Assets::load(true, &mods).unwrap();
    let (assets, [scene, save, edit, id]) = (load(), ["scene.json", "save.json", "edit.json", "id.txt"].map(text));
    let parse = || SceneFile::parse("scene.json", &scene).unwrap();
    let dress = || assets.dress(parse()).unwrap();
    let export = |write: &dyn Fn(&World, &mut dyn std::io::Write) -> std::io::Result<()>| {
        let (world, path) = (dress(), folder.join(format!("out.{job}")));
        repeat(|| files::write_atomically(&path, |out| write(&world, out)).unwrap())
    };
    Some(match job {
        "mods" => repeat(load),
        "measure" => repeat(|| Measurement::new(&Model::load(&folder.join("model.glb")).unwrap().0, 1.0)),
        "dress" => repeat(|| transforms(&dress())),
        "saves" => repeat(|| {
            let save = save_file::parse("save.json", &save).unwrap();
            let mut world = assets.open(parse(), Options { save, ..Options::default() }).unwrap();
            world.enter_all(&|_| ()).unwrap();
            (transforms(&world), world.save_text())
        }),
        "edit" => {
            let mut world = dress();
            repeat(|| [edit.as_str(), r#"{"op": "undo"}"#].map(|edit| world.apply_json(edit).unwrap()))
        }
        "check" => repeat(|| assets.check(Some((parse(), Options::default())), &|_| ())),
        "explain" => {
            let mut world = dress();
            repeat(|| Explanations::new(&mut world, &id).unwrap().to_string())
        }
        "json" => export(&|world, out| world.write_json(out)),
        "glb" => export(&|world, out| world.write_glb(out).map(drop)),
        "png" => export(&|world, out| {
            setdress_preview::render(&world.stage().unwrap(), &View::default(), &|_| ()).unwrap().write_png(out)
        }),
        _ => return None,
    })
}

/// Freeing the result is a part of the job.
fn repeat<T>(mut job: impl FnMut() -> T) -> f64 {
    least(|| timed(|| drop(black_box(job()))).0)
}

fn transforms(world: &World) -> Vec<(DVec3, DQuat, Vec3)> {
    let totals = world.totals();
    let mut transforms = Vec::with_capacity(totals.placements + totals.plants);
    world.placements().for_each(|placed| {
        let (position, rotation) = placed.transform();
        transforms.push((position, rotation, placed.scale()));
    });
    for batch in world.batches() {
        transforms.extend(batch.plants.iter().map(|plant| batch.transform(plant)));
    }
    transforms
}
