//! A scene that is being dressed.

use std::{
    path::PathBuf,
    sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard},
};

use pyo3::{PyTypeInfo, prelude::*};
use setdress::{Axes, Diff, Problem, glb, results::Explanations, save::Thing, save_file};
use setdress_preview::View;

use crate::{
    arrays::Rows,
    assets::Assets,
    documents::Recipe,
    export::{self, view},
    geometry::axes,
    problems::{EditError, Report, SceneError, is_in},
    results::{self, Changes, Columns, Record},
    threads,
};

/// Python threads take turns to change it.
#[pyclass(frozen, module = "setdress._native")]
pub struct World {
    /// An interruption poisons the lock, but comes between two rooms and leaves the world sound.
    world: RwLock<setdress::World>,
    axes: Axes,
}

pub fn report(world: &setdress::World, problem: Problem) -> Report {
    Report { text: world.describe(&problem), problem }
}

fn reports(world: &setdress::World, problems: Vec<Problem>) -> Vec<Report> {
    problems.into_iter().map(|problem| report(world, problem)).collect()
}

impl World {
    fn read(&self) -> RwLockReadGuard<'_, setdress::World> {
        self.world.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, setdress::World> {
        self.world.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does work that the world may refuse, and raises a refusal as `Class`.
    fn attempt<Class: PyTypeInfo, T>(
        &self,
        work: impl FnOnce(&mut setdress::World) -> Result<T, Problem>,
    ) -> PyResult<T> {
        let mut world = self.write();
        work(&mut world).map_err(|problem| report(&world, problem).raise::<Class>())
    }

    fn step(
        &self,
        py: Python,
        step: impl FnOnce(&mut setdress::World) -> Result<Diff, Problem> + Send,
    ) -> PyResult<Changes> {
        threads::run(py, || Ok(results::changes(self.attempt::<SceneError, _>(step)?, self.axes)))
    }
}

/// A thing's id, set, piece and item, and whether it is in the hand.
type Carried = (String, String, String, Option<String>, bool);

#[pymethods]
impl World {
    /// Nothing is entered yet.
    #[new]
    fn new(py: Python, assets: &Assets, recipe: Recipe, #[pyo3(from_py_with = axes)] axes: Axes) -> PyResult<Self> {
        threads::run(py, || {
            let (scene, options) = recipe.parse()?;
            let world = assets.assets.open(scene, options);
            let world = world.map_err(|problem| assets.report_with(&recipe.scene, problem).raise::<SceneError>())?;
            Ok(Self { world: world.into(), axes })
        })
    }

    fn enter_all(&self, py: Python) -> PyResult<()> {
        threads::run_long(py, |checkpoint| self.attempt::<SceneError, _>(|world| world.enter_all(checkpoint)))
    }

    fn enter(&self, py: Python, room: &str) -> PyResult<Changes> {
        self.step(py, |world| world.enter(room))
    }

    fn leave(&self, py: Python, room: &str) -> PyResult<Changes> {
        self.step(py, |world| world.leave(room))
    }

    fn enter_outdoors(&self, py: Python) -> PyResult<Changes> {
        self.step(py, |world| world.enter_outdoors())
    }

    fn apply(&self, py: Python, edit: &str) -> PyResult<Changes> {
        threads::run(py, || {
            let mut world = self.write();
            let diff = world.apply_json(edit).map_err(|problem| match is_in(&problem, "<edit>") {
                true => Report::in_text(problem, "<edit>", edit),
                false => report(&world, problem),
            });
            Ok(results::changes(diff.map_err(Report::raise::<EditError>)?, self.axes))
        })
    }

    /// The id of each, and whether it is entered.
    fn rooms(&self, py: Python) -> PyResult<Vec<(String, bool)>> {
        threads::run(py, || Ok(self.read().rooms().map(|room| (room.id(), room.is_entered())).collect()))
    }

    fn stock(&self, py: Python, id: &str, item: &str) -> PyResult<Option<u32>> {
        threads::run(py, || self.attempt::<SceneError, _>(|world| world.stock(id, item)))
    }

    fn inventory(&self, py: Python) -> PyResult<Vec<Carried>> {
        let record = |(thing, in_hand): (&Thing, bool)| {
            let item = thing.item.as_deref().map(String::from);
            (thing.id.to_string(), thing.set.to_string(), thing.piece.to_string(), item, in_hand)
        };
        threads::run(py, || Ok(self.read().save().carried().map(record).collect()))
    }

    /// The item's id, name and price.
    fn for_sale(&self, py: Python, id: &str) -> PyResult<Option<(String, String, Option<f32>)>> {
        threads::run(py, || {
            Ok(self.read().for_sale(id).map(|item| (item.id.to_string(), item.name.to_string(), item.price)))
        })
    }

    /// As text and as JSON.
    fn explain(&self, py: Python, id: &str) -> PyResult<(String, String)> {
        threads::run(py, || {
            let (told, mut json) = (self.attempt::<SceneError, _>(|world| Explanations::new(world, id))?, Vec::new());
            told.write_json(&mut json)?;
            Ok((told.to_string(), String::from_utf8_lossy(&json).into()))
        })
    }

    /// Those of the scene and of the save. Every room that the save names is dressed for them.
    fn warnings(&self, py: Python) -> PyResult<Vec<Report>> {
        threads::run(py, || {
            self.attempt::<SceneError, _>(|world| {
                let of_save = save_file::leftovers(world)?;
                Ok(reports(world, [world.warnings(), of_save].concat()))
            })
        })
    }

    /// Those that cost nothing for a room that is not entered.
    fn scene_warnings(&self, py: Python) -> PyResult<Vec<Report>> {
        threads::run(py, || {
            let world = self.read();
            Ok(reports(&world, world.warnings()))
        })
    }

    fn hash(&self, py: Python) -> PyResult<String> {
        threads::run(py, || Ok(format!("{:016x}", self.read().hash())))
    }

    fn columns(&self, py: Python) -> PyResult<Columns> {
        threads::run(py, || Ok(Columns::new(&self.read(), self.axes)))
    }

    fn placements(&self, py: Python) -> PyResult<Vec<Record>> {
        threads::run(py, || Ok(results::records(&self.read(), self.axes)))
    }

    fn scene_text(&self, py: Python) -> PyResult<String> {
        threads::run(py, || Ok(self.read().scene_text()))
    }

    fn save_text(&self, py: Python) -> PyResult<String> {
        threads::run(py, || Ok(self.read().save_text()))
    }

    fn write_scene(&self, py: Python, path: PathBuf) -> PyResult<()> {
        threads::run(py, || export::write(&path, &|_| (), |out| out.write_all(self.read().scene_text().as_bytes())))
    }

    fn write_save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        threads::run(py, || export::write(&path, &|_| (), |out| writeln!(out, "{}", self.read().save_text())))
    }

    fn write_json(&self, py: Python, path: PathBuf) -> PyResult<()> {
        threads::run_long(py, |checkpoint| export::write(&path, checkpoint, |out| self.read().write_json(out)))
    }

    /// Returns warnings, as do the two below.
    fn write_glb(&self, py: Python, path: PathBuf, instancing: bool, fixed: bool) -> PyResult<Vec<Report>> {
        threads::run_long(py, |checkpoint| {
            let (world, mut warnings) = (self.read(), Vec::new());
            let mut stage = export::stage(&world)?;
            stage.nodes.retain(|node| fixed || node.on.is_some());
            let write = if instancing { glb::write_instanced } else { glb::write };
            export::write(&path, checkpoint, |out| write(&stage, out).map(|left_out| warnings = left_out))?;
            Ok(reports(&world, warnings))
        })
    }

    fn write_png(&self, py: Python, path: PathBuf, #[pyo3(from_py_with = view)] view: View) -> PyResult<Vec<Report>> {
        threads::run_long(py, |checkpoint| {
            let world = self.read();
            let picture = export::draw(&world, view, checkpoint)?;
            export::write(&path, checkpoint, |out| picture.write_png(out))?;
            Ok(reports(&world, picture.warnings))
        })
    }

    /// The pixels and the width of a picture.
    fn render(&self, py: Python, #[pyo3(from_py_with = view)] view: View) -> PyResult<(Rows<u8, 3>, u32, Vec<Report>)> {
        threads::run_long(py, |checkpoint| {
            let world = self.read();
            let picture = export::draw(&world, view, checkpoint)?;
            Ok((Rows(picture.pixels), picture.size[0], reports(&world, picture.warnings)))
        })
    }
}
