//! Opening and checking a scene, and asking about the world that it becomes.

use std::{
    ffi::c_char,
    path::Path,
    sync::{Mutex, MutexGuard},
};

use setdress::{Axes, Options, Problem, SceneFile, World, glam::DVec3, save_file};

use crate::{
    arguments::{array, given, optional_text},
    assets::SetdressAssets,
    owned::{Store, hand_over},
    problems::{Report, Result, SetdressProblem, SetdressProblems, attempt, listed},
};

/// A scene that is kept dressed. It holds on to its assets.
pub struct SetdressWorld(Mutex<Session>);

pub struct Session {
    pub world: World,
    pub axes: Axes,
    /// The warnings of the last export.
    pub left_out: Vec<Problem>,
}

/// A scene and the player's changes to it. It needs a `path` or a `text`.
#[repr(C)]
pub struct SetdressScene {
    /// The scene's file. With a `text` it is not read: it names that text, and says where a height map is.
    pub path: *const c_char,
    /// The scene's JSON.
    pub text: *const c_char,
    /// The save's file, which need not exist yet. With a `save_text` it only names that text.
    pub save_path: *const c_char,
    pub save_text: *const c_char,
    /// Mixed into every seed. A save does not record it.
    pub seed: u64,
    /// The share of plants that is left out, from 0 to 1. Nothing else changes.
    pub plant_thinning: f32,
}

/// What a ray met.
#[repr(C)]
#[derive(Default)]
pub struct SetdressHit {
    /// NULL if it met nothing.
    pub id: *const c_char,
    pub point: [f64; 3],
    /// Whether it is furniture, and not a placement.
    pub is_furniture: bool,
}

impl Session {
    /// Waits for its turn.
    pub fn of(world: Option<&SetdressWorld>) -> Result<MutexGuard<'_, Self>> {
        given(world, "world")?.0.lock().map_err(|_| Report::bug("an earlier call left this world unfit for use"))
    }

    pub fn report(&self, problem: &Problem) -> Report {
        Report::new(problem, self.world.describe(problem))
    }
}

/// A [`SetdressScene`]'s texts.
struct Input<'a> {
    scene: &'a SetdressScene,
    path: Option<&'a str>,
    text: Option<&'a str>,
    save_path: Option<&'a str>,
    save_text: Option<&'a str>,
}

impl<'a> Input<'a> {
    unsafe fn new(scene: &'a SetdressScene) -> Result<Self> {
        let path = unsafe { optional_text(scene.path, "path") }?;
        let text = unsafe { optional_text(scene.text, "text") }?;
        let save_path = unsafe { optional_text(scene.save_path, "save_path") }?;
        let save_text = unsafe { optional_text(scene.save_text, "save_text") }?;
        path.or(text).ok_or_else(|| Report::misuse("the scene has no `path` or `text`".into()))?;
        Ok(Self { scene, path, text, save_path, save_text })
    }

    /// What messages call the scene and the save.
    fn names(&self) -> [&'a str; 2] {
        [self.path.unwrap_or("<scene>"), self.save_path.unwrap_or("<save>")]
    }

    fn read(&self) -> std::result::Result<(SceneFile, Options), Problem> {
        let [name, save_name] = self.names();
        let file = match self.text {
            Some(text) => SceneFile::parse_in(name, text, self.path.and_then(|path| Path::new(path).parent()))?,
            None => SceneFile::open(name.as_ref())?,
        };
        let save = match (self.save_text, self.save_path) {
            (Some(text), _) => save_file::parse(save_name, text)?,
            (None, Some(path)) => save_file::open(path.as_ref())?,
            (None, None) => Default::default(),
        };
        Ok((file, Options { seed: self.scene.seed, save, plants: 1.0 - self.scene.plant_thinning }))
    }

    fn report(&self, problem: &Problem, assets: &SetdressAssets) -> Report {
        let texts = self.names().into_iter().zip([self.text, self.save_text]);
        let texts = Vec::from_iter(texts.filter_map(|(name, text)| Some((name, text?))));
        Report::in_texts(problem, &texts, assets.assets.sources())
    }
}

unsafe fn open(assets: Option<&SetdressAssets>, scene: Option<&SetdressScene>) -> Result<Session> {
    let (assets, input) = (given(assets, "assets")?, unsafe { Input::new(given(scene, "scene")?) }?);
    let world = input.read().and_then(|(file, options)| assets.assets.open(file, options));
    let world = world.map_err(|problem| input.report(&problem, assets))?;
    Ok(Session { world, axes: assets.axes, left_out: Vec::new() })
}

/// Opens a scene, and dresses every room and the outdoors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_dress(
    assets: Option<&SetdressAssets>,
    scene: Option<&SetdressScene>,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressWorld {
    attempt(error, || {
        let mut session = unsafe { open(assets, scene) }?;
        session.world.enter_all(&|_| ()).map_err(|problem| session.report(&problem))?;
        Ok(Store::default().hand_over(SetdressWorld(session.into())))
    })
}

/// Opens a scene, and dresses nothing until it is entered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_open(
    assets: Option<&SetdressAssets>,
    scene: Option<&SetdressScene>,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressWorld {
    attempt(error, || Ok(Store::default().hand_over(SetdressWorld(unsafe { open(assets, scene) }?.into()))))
}

/// Lists all that looks like a mistake in the mods, and in `scene` unless that is NULL. It reads every model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_check(
    assets: Option<&SetdressAssets>,
    scene: Option<&SetdressScene>,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressProblems {
    attempt(error, || {
        let assets = given(assets, "assets")?;
        let input = scene.map(|scene| unsafe { Input::new(scene) }).transpose()?;
        let problems = match input.as_ref().map(Input::read).transpose() {
            Ok(scene) => assets.assets.check(scene, &|_| ()),
            Err(unreadable) => [vec![unreadable], assets.assets.check(None, &|_| ())].concat(),
        };
        Ok(listed(problems.iter().map(|problem| match &input {
            Some(input) => input.report(problem, assets),
            None => Report::new(problem, assets.assets.describe(problem)),
        })))
    })
}

/// The warnings of the scene, of the rooms that have been entered, and of the last GLB that was made.
#[unsafe(no_mangle)]
pub extern "C" fn setdress_warnings(
    world: Option<&SetdressWorld>,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressProblems {
    attempt(error, || {
        let session = Session::of(world)?;
        Ok(listed(session.world.warnings().iter().chain(&session.left_out).map(|problem| session.report(problem))))
    })
}

/// A hash of all that is placed and entered. It is the same on every machine, in any axes and from the command line.
#[unsafe(no_mangle)]
pub extern "C" fn setdress_hash(world: Option<&SetdressWorld>, error: Option<&mut *mut SetdressProblem>) -> u64 {
    attempt(error, || Ok(Session::of(world)?.world.hash()))
}

/// Finds the first placement or furniture on a ray, in the entered rooms. Each vector is three numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_pick(
    world: Option<&SetdressWorld>,
    origin: *const f64,
    direction: *const f64,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressHit {
    attempt(error, || {
        let Session { world, axes, .. } = &*Session::of(world)?;
        let origin = axes.point_back(DVec3::from_slice(unsafe { array(origin, 3, "origin") }?));
        let direction = axes.direction_back(DVec3::from_slice(unsafe { array(direction, 3, "direction") }?));
        hand_over(|store| {
            Ok(world.pick(origin, direction).map_or_else(SetdressHit::default, |hit| SetdressHit {
                id: store.text(hit.id),
                point: axes.point(hit.point).into(),
                is_furniture: hit.object.is_none(),
            }))
        })
    })
}
