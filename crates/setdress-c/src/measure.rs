//! The levels of one model.

use std::{ffi::c_char, mem::MaybeUninit};

use setdress::{
    Axes,
    model::Model,
    results::{Figures, Measurement},
};

use crate::{
    arguments::{given, text},
    axes::{SetdressAxes, chosen},
    mods::SetdressMesh,
    owned::Store,
    problems::{Report, SetdressProblem, attempt},
};

/// A surface that things can stand on.
#[repr(C)]
pub struct SetdressLevel {
    /// Above the model's lowest point.
    pub height: f32,
    pub area: f32,
    /// The free height over most of it. Infinite under open sky.
    pub headroom: f32,
    /// Whether it is the main surface: a desk's top, and not the roof of its hutch.
    pub is_top: bool,
    /// Whether it is behind doors or in a drawer.
    pub enclosed: bool,
}

/// A model's size, and its levels from the highest down.
#[repr(C)]
pub struct SetdressMeasurement {
    pub size: [f32; 3],
    pub level_count: usize,
    pub levels: *const SetdressLevel,
}

fn measured(model: &Model, scale: f32, axes: Axes) -> *mut SetdressMeasurement {
    let (measured, mut store) = (Measurement::new(model, scale), Store::default());
    let levels = store.array(measured.levels.iter().map(|level| {
        let Figures { height, area, headroom, enclosed } = measured.figures(level, axes);
        SetdressLevel { height, area, headroom: headroom.unwrap_or(f32::INFINITY), is_top: level.main, enclosed }
    }));
    store.hand_over(SetdressMeasurement {
        size: measured.size(axes).into(),
        level_count: measured.levels.len(),
        levels,
    })
}

/// Finds the levels of your own triangles, as dressing would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_measure(
    mesh: Option<&SetdressMesh>,
    axes: MaybeUninit<SetdressAxes>,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressMeasurement {
    attempt(error, || {
        let axes = unsafe { chosen(&axes) }?;
        Ok(measured(&unsafe { given(mesh, "mesh")?.read(axes) }?.into(), 1.0, axes))
    })
}

/// The same for a glTF, GLB or OBJ file. `scale` turns its units into metres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_measure_file(
    path: *const c_char,
    scale: f32,
    axes: MaybeUninit<SetdressAxes>,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressMeasurement {
    attempt(error, || {
        let (path, axes) = unsafe { (text(path, "path")?, chosen(&axes)?) };
        if !(scale > 0.0 && scale.is_finite()) {
            return Err(Report::misuse(format!("`scale` is {scale}, and must be above 0")));
        }
        Ok(measured(&Model::load(path.as_ref())?.0, scale, axes))
    })
}
