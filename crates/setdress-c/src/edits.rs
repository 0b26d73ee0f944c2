//! The calls that change a world, and the diffs that they return.

use std::{ffi::c_char, ptr::NonNull};

use setdress::{Diff, Problem, World, edit_file::Request, report::Sources};

use crate::{
    arguments::text,
    owned::{Store, hand_over},
    placements::SetdressPlacements,
    plants::SetdressBatches,
    problems::{Report, Result, SetdressProblem, attempt},
    world::{Session, SetdressWorld},
};

/// The ids of placements or of batches.
#[repr(C)]
pub struct SetdressIds {
    pub count: usize,
    pub ids: *const *const c_char,
}

/// Takes what you draw from one state to the next, with details. Follow it in this order, since a thing whose model
/// changes is removed and then added.
#[repr(C)]
pub struct SetdressDiff {
    pub removed: SetdressIds,
    pub added: SetdressPlacements,
    /// They keep their models, and have a new transform or carrier.
    pub moved: SetdressPlacements,
    pub removed_batches: SetdressIds,
    pub added_batches: SetdressBatches,
}

impl SetdressIds {
    fn new(store: &mut Store, ids: Vec<String>) -> Self {
        let ids = Vec::from_iter(ids.into_iter().map(|id| store.text(id)));
        Self { count: ids.len(), ids: store.array(ids) }
    }
}

/// The world is not `const` in the header, and cannot be `&mut` here, since other threads may be waiting on it.
unsafe fn change(
    world: Option<NonNull<SetdressWorld>>,
    work: impl FnOnce(&mut World) -> std::result::Result<Diff, Problem>,
) -> Result<*mut SetdressDiff> {
    let mut session = Session::of(world.map(|world| unsafe { world.as_ref() }))?;
    let diff = work(&mut session.world).map_err(|problem| session.report(&problem))?;
    hand_over(|store| {
        Ok(SetdressDiff {
            removed: SetdressIds::new(store, diff.removed),
            added: session.detailed(store, diff.added)?,
            moved: session.detailed(store, diff.moved)?,
            removed_batches: SetdressIds::new(store, diff.removed_batches),
            added_batches: session.batches(store, &diff.added_batches, true)?,
        })
    })
}

/// Carries out one edit of the scene or of the save, such as {"op": "take", "id": "house/study/desk/desk:mug#0"}.
/// Other ops are move, add, remove, set, reroll, undo, put and buy. docs/edits.md and docs/saves.md list them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_apply(
    world: Option<NonNull<SetdressWorld>>,
    edit: *const c_char,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressDiff {
    attempt(error, || {
        let (name, edit) = ("<edit>", unsafe { text(edit, "edit") }?);
        let request = Request::parse(name, edit);
        let request = request.map_err(|problem| Report::in_texts(&problem, &[(name, edit)], &Sources::default()))?;
        unsafe { change(world, |world| world.resolve(request).and_then(|edit| world.apply(&edit))) }
    })
}

/// Dresses one room, such as "house/study". That costs the same however large the world is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_enter(
    world: Option<NonNull<SetdressWorld>>,
    room: *const c_char,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressDiff {
    attempt(error, || unsafe { text(room, "room").and_then(|room| change(world, |world| world.enter(room))) })
}

/// Drops one room's dressing. The player's changes to it stay in the save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_leave(
    world: Option<NonNull<SetdressWorld>>,
    room: *const c_char,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressDiff {
    attempt(error, || unsafe { text(room, "room").and_then(|room| change(world, |world| world.leave(room))) })
}

/// Dresses the outdoors, and grows its plants.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_enter_outdoors(
    world: Option<NonNull<SetdressWorld>>,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressDiff {
    attempt(error, || unsafe { change(world, |world| world.enter_outdoors()) })
}
