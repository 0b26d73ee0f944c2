//! Loading a model from its file and finding its levels.

use std::{env, fs, path::PathBuf};

use setdress::{
    glam::{Mat3, Vec3},
    measure::{Purpose, levels},
    model::Model,
};

use crate::{
    peer::{self, synthesizer},
    run::{Run, Target, duration},
    timing::timed,
};

/// Every piece of furniture in the sets of the mod that `SETDRESS_MODELS` names, with its scale.
fn furniture() -> Option<Vec<(PathBuf, f32)>> {
    let (root, mut models) = (PathBuf::from(env::var_os("SETDRESS_MODELS")?), Vec::new());
    for file in fs::read_dir(root.join("Sets")).expect("the mod has sets").flatten() {
        let set: serde_json::Value = serde_json::from_slice(&fs::read(file.path()).ok()?).ok()?;
        for piece in set["pieces"]
            .as_array()?
            .iter()
            .filter(|piece| !piece["name"].as_str().is_some_and(|name| name.starts_with("Product")))
        {
            let scale = piece["scale"].as_f64().or(set["scale"].as_f64()).unwrap_or(1.0);
            models.push((root.join(piece["mesh"].as_str()?), scale as f32));
        }
    }
    Some(models)
}

pub fn run(run: &Run) {
    let work = "Loading and measuring a model";
    let Some(models) = furniture() else {
        return run.missing(work, "`SETDRESS_MODELS`");
    };
    let arguments = models.iter().flat_map(|(path, scale)| [path.display().to_string(), scale.to_string()]);
    let Some(theirs) = synthesizer(&["measure".into()].into_iter().chain(arguments).collect::<Vec<_>>()) else {
        return run.missing(work, peer::WANTED);
    };
    let measure = |(path, scale): &(PathBuf, f32)| {
        let mesh = Model::load(path).unwrap().0.mesh().mapped(Mat3::from_diagonal(Vec3::splat(*scale)));
        levels(&mesh, Purpose::Host)
    };
    let ours: Vec<_> = models.iter().map(|model| run.best(3, [&mut || timed(|| measure(model)).0])[0]).collect();
    let least = ours.iter().zip(&theirs).map(|(ours, theirs)| theirs / ours).fold(f64::INFINITY, f64::min);
    let [ours, theirs] = [ours, theirs].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    let work = format!("{work}, median of {} (the least ratio is {least:.1}x)", models.len());
    run.row(
        &work,
        &duration(ours),
        &format!("scene_synthesizer, {}", duration(theirs)),
        theirs / ours,
        Target::AtLeast(5.0),
    );
}
