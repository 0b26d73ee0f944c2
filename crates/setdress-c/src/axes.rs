//! The engine's axes and units.

use std::mem::MaybeUninit;

use setdress::Axes;

use crate::{
    arguments::choice,
    problems::{Result, SetdressProblem, attempt},
};

/// An engine's axes, units, winding and texture coordinates, as its own glTF importer lays them. So a transform
/// applies as it is to the engine's import of a piece's model.
#[repr(C)]
#[allow(dead_code, reason = "only C makes them")]
pub enum SetdressAxes {
    /// setdress's own, and those of glTF: right-handed, +Y up, metres. A piece's front is +Z.
    Gltf,
    /// Right-handed, +Z up, metres. A piece's front is -Y.
    Blender,
    /// Left-handed, +Y up, metres. A piece's front is +Z.
    Unity,
    /// Left-handed, +Z up, centimetres. A piece's front is +Y.
    Unreal,
}

/// A position, and a turn about the axis that points up.
#[repr(C)]
#[derive(Default)]
pub struct SetdressPose {
    pub at: [f64; 3],
    /// In degrees.
    pub yaw: f64,
}

/// # Safety
/// The value has been set.
pub unsafe fn chosen(axes: &MaybeUninit<SetdressAxes>) -> Result<Axes> {
    unsafe { choice(axes, &[Axes::Gltf, Axes::Blender, Axes::Unity, Axes::Unreal], "axes") }
}

/// Scenes, saves, edits and exports are the same in every engine, so they keep to SETDRESS_AXES_GLTF. This gives the
/// `at` and `yaw` to write in them for a pose of yours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_pose_to_json(
    axes: MaybeUninit<SetdressAxes>,
    pose: SetdressPose,
    error: Option<&mut *mut SetdressProblem>,
) -> SetdressPose {
    attempt(error, || {
        let axes = unsafe { chosen(&axes) }?;
        Ok(SetdressPose { at: axes.point_back(pose.at.into()).into(), yaw: axes.yaw(pose.yaw) })
    })
}

/// The reverse of setdress_pose_to_json.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_pose_from_json(
    axes: MaybeUninit<SetdressAxes>,
    pose: SetdressPose,
    error: Option<&mut *mut SetdressProblem>,
) -> SetdressPose {
    attempt(error, || {
        let axes = unsafe { chosen(&axes) }?;
        Ok(SetdressPose { at: axes.point(pose.at.into()).into(), yaw: axes.yaw(pose.yaw) })
    })
}
