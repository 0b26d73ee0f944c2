//! `setdress demo`.

use std::path::Path;

use setdress::{Problem, files};
use setdress_kit::demos;

use crate::{Stop, args::Common, console, dress, interrupt, picture::PictureArgs};

const FOLDER: &str = "setdress-demo";
const FAVOURITE: &str = "pub";

pub fn help() -> String {
    format!("Demos: {}\n\nEdit the scene that it writes, and run it again to see the change.", names())
}

fn names() -> String {
    demos().map(|(name, _)| name).collect::<Vec<_>>().join(", ")
}

pub fn run(
    common: &Common,
    wanted: Option<&str>,
    export: &dress::ExportArgs,
    picture: &PictureArgs,
) -> Result<(), Stop> {
    let named = |wanted: &str| demos().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
    let found = wanted.map_or_else(|| named(FAVOURITE).or_else(|| demos().next()), named);
    let (name, text) = found.ok_or_else(|| {
        let problem = Problem::error(format!("there is no demo `{}`", wanted.unwrap_or(FAVOURITE)));
        Stop::Misused(problem.hint(format!("the demos are {}", names())))
    })?;
    picture.view()?;

    files::make_folder(FOLDER.as_ref())?;
    let [scene, model, png] =
        ["json", "glb", "png"].map(|extension| Path::new(FOLDER).join(format!("{name}.{extension}")));
    if !scene.exists() {
        interrupt::deferred(|| files::write_atomically(&scene, |out| out.write_all(text.as_bytes())))?;
        console::print(|out| writeln!(out, "wrote {}", scene.display()))?;
    } else if !files::read_text(&scene, text.len() as u64).is_ok_and(|kept| kept == text) {
        console::print(|out| writeln!(out, "kept your {}; delete it to get the built-in one back", scene.display()))?;
    }
    dress::run(common, &scene, &[model, png], export, picture)
}
