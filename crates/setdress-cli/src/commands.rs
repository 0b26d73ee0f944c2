//! The commands that are a few calls each.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use setdress::{
    Problem,
    content::Piece,
    edit_file::{self, Request},
    files,
    model::Model,
    report::Sources,
    results::{self, Explanations, Measurement},
    scene_file::SceneFile,
    survey::Survey,
};

use crate::{
    Stop,
    args::Common,
    console::{self, FEW, MANY, counted},
    interrupt,
    outputs::{self, Format, Output},
    picture::{self, PictureArgs},
};

pub fn measure(mesh: &Path, scale: f32, json: bool, out: &Option<PathBuf>, picture: &PictureArgs) -> Result<(), Stop> {
    let output = out.as_ref().map(|path| Output::new(path, &[Format::Png], &[mesh])).transpose()?;
    let view = picture.view()?;
    let (model, mut warnings) = Model::load(mesh)?;
    let measured = Measurement::new(&model, scale);
    if measured.bounds.min.abs().max(measured.bounds.max.abs()).max_element() > Piece::FARTHEST {
        return Err(Problem::error("at this scale the model reaches over 1,000 km from its pivot")
            .in_file(mesh.display())
            .into());
    }
    if let Some(output) = output {
        outputs::spare(std::slice::from_ref(&output), model.images())?;
        let picture = picture::draw(&setdress_preview::levels_stage(Arc::new(model), scale, &measured.levels), &view)?;
        outputs::write_all(&[output], |_, out| picture.write_png(out))?;
        warnings.extend(picture.warnings);
    }
    console::report(warnings, &Sources::default(), FEW);
    Ok(console::print(|out| if json { measured.write_json(out) } else { write!(out, "{measured}") })?)
}

pub fn import(dir: &Path, set: &str, scale: Option<f32>) -> Result<(), Stop> {
    let imported = setdress::import::draft(dir, set, scale)?;
    interrupt::deferred(|| imported.write())?;
    console::report(imported.warnings, &Sources::default(), MANY);
    let (path, pieces) = (imported.path.display(), counted(imported.pieces.len(), "piece"));
    Ok(console::print(|out| writeln!(out, "wrote {path}: {pieces} at scale {}", imported.scale))?)
}

pub fn catalog(dir: &Path) -> Result<(), Stop> {
    let write = |progress: &(dyn Fn(f32) + Sync)| {
        setdress::write_catalog(dir, &|share| {
            interrupt::checkpoint();
            progress(share);
        })
    };
    let models = counted(interrupt::deferred(|| console::with_progress("measuring", write))?, "model");
    Ok(console::print(|out| writeln!(out, "wrote {}: {models}", dir.join("Measured").display()))?)
}

pub fn list(common: &Common, word: &str) -> Result<(), Stop> {
    let library = &common.with_assets(|assets, _| Ok(assets))?.library;
    Ok(console::print(|out| results::write_names(library, word, out))?)
}

pub fn check(common: &Common, scene: Option<&Path>, json: bool) -> Result<(), Stop> {
    let (scene, unreadable) = match scene.map(|scene| common.playthrough(scene).read()).transpose() {
        Ok(None) => (None, common.save.as_deref().and_then(|save| setdress::save_file::open(save).err())),
        Ok(read) => (read, None),
        Err(error) => (None, Some(error)),
    };
    let found = match common.assets() {
        Ok(assets) => {
            let found = console::with_progress("checking", |progress| assets.check(scene, progress));
            let blemishes = assets.warnings().into_iter().filter(|warning| found.binary_search(warning).is_err());
            console::report(blemishes.collect(), assets.sources(), MANY);
            found
        }
        Err(failure) => failure.0,
    };
    let problems: Vec<_> = unreadable.into_iter().chain(found).collect();
    let count = problems.len();
    if json {
        console::print(|out| results::write_problems(&problems, out))?;
    } else {
        console::report(problems, &Sources::default(), MANY);
        console::print(|out| {
            writeln!(out, "{}", if count == 0 { "no problems".into() } else { counted(count, "problem") })
        })?;
    }
    if count == 0 { Ok(()) } else { Err(Stop::Failed) }
}

pub fn explain(common: &Common, scene: &Path, id: &str, json: bool) -> Result<(), Stop> {
    let told = common.with_assets(|assets, warnings| {
        let (file, options) = common.playthrough(scene).read()?;
        let world = crate::keep(assets.open(file, options)?);
        let mut told = Explanations::new(world, id);
        // A plant has no id until it is grown.
        if told.is_err() && id.contains(':') {
            world.enter_outdoors()?;
            told = Explanations::new(world, id);
        }
        warnings.extend(world.warnings());
        Ok(told?)
    })?;
    Ok(console::print(|out| if json { told.write_json(out) } else { write!(out, "{told}") })?)
}

pub fn stats(common: &Common, scene: &Path, seeds: u32, json: bool) -> Result<(), Stop> {
    let survey = common.with_assets(|assets, warnings| {
        let file = SceneFile::open(scene)?;
        warnings.extend(file.warnings.clone());
        console::with_progress("dressing", |progress| {
            Survey::new(&assets.library, &file.scene, common.seed, seeds, progress)
        })
        .map_err(|problem| file.locate(problem).into())
    })?;
    let write = if json { results::write_survey } else { results::write_survey_text };
    Ok(console::print(|out| write(&survey, out))?)
}

pub fn apply(common: &Common, scene: &Path, edit: &str) -> Result<(), Stop> {
    let edit = read_edit(edit)?;
    if !edit.changes_scene() && common.save.is_none() {
        let problem = Problem::error("this edit is the player's, so it is written to a save");
        return Err(Stop::Misused(problem.hint("name one with `--save FILE`")));
    }
    let diff = common.with_assets(|assets, _| {
        // By now it has had its turn, and has not yet written.
        let warn = |warnings| {
            interrupt::checkpoint();
            console::report(warnings, assets.sources(), FEW);
        };
        Ok(interrupt::deferred(|| common.playthrough(scene).apply(assets, edit, warn))?)
    })?;
    Ok(console::print(|out| results::write_diff(&diff, out))?)
}

fn read_edit(argument: &str) -> Result<Request, Stop> {
    let (name, text) = if argument == "-" {
        // Enough to pass the limit, even in UTF-16.
        let mut bytes = Vec::new();
        let read = io::stdin().take(2 * edit_file::MAX_BYTES + 4).read_to_end(&mut bytes);
        read.map_err(|error| Problem::error(format!("cannot read the edit from standard input: {error}")))?;
        ("<edit>", files::decode(&bytes, "<edit>".as_ref())?)
    } else if argument.contains('{') && !Path::new(argument).is_file() {
        ("<edit>", argument.to_owned())
    } else {
        let text = files::read_text(Path::new(argument), edit_file::MAX_BYTES);
        let hint = || Some(r#"an edit is JSON such as {"op": "remove", "id": "..."}, or a file that holds it"#.into());
        (argument, text.map_err(|problem| Problem { hint: problem.hint.or_else(hint), ..problem })?)
    };
    Request::parse(name, &text).map_err(|problem| {
        let mut sources = Sources::default();
        sources.insert(name, text);
        console::report(vec![problem], &sources, FEW);
        Stop::Failed
    })
}
