//! Loading mods, and listing their pieces.

use std::{ffi::c_char, mem, mem::MaybeUninit};

use setdress::{Assets, Axes, Failure, ModSource, report::Sources};

use crate::{
    arguments::{array, given, optional_text},
    axes::{SetdressAxes, chosen},
    mods::SetdressMod,
    owned::{Store, hand_over},
    problems::{Report, SetdressProblem, SetdressProblems, attempt, listed},
};

/// Rules, pieces and their models. Each model is read and measured when it is first used, once for all worlds.
pub struct SetdressAssets {
    pub assets: Assets,
    pub axes: Axes,
}

/// What to load.
#[repr(C)]
pub struct SetdressLoadOptions {
    /// In load order, after the built-in mod.
    pub mods: *const SetdressMod,
    pub mod_count: usize,
    /// For all that goes in and out of these assets and their worlds.
    pub axes: MaybeUninit<SetdressAxes>,
    /// Leaves the built-in mod out.
    pub no_base: bool,
    /// A folder to keep measurements in, so that a later run need not measure again. With NULL nothing is written.
    pub cache: *const c_char,
}

/// What a piece is called.
#[repr(C)]
pub struct SetdressPieceName {
    pub set: *const c_char,
    pub name: *const c_char,
}

/// Every piece. A placement's `piece` is an index into `names`, and holds for as long as the mods are the same.
#[repr(C)]
pub struct SetdressPieceNames {
    pub count: usize,
    pub names: *const SetdressPieceName,
}

/// Loads mods. With NULL for `options`, that is the built-in mod alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_load(
    options: Option<&SetdressLoadOptions>,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressAssets {
    attempt(error, || {
        let defaults = unsafe { mem::zeroed() };
        let options = options.unwrap_or(&defaults);
        let axes = unsafe { chosen(&options.axes) }?;
        let mut sources = if options.no_base { Vec::new() } else { vec![ModSource::Builtin] };
        for each in unsafe { array(options.mods, options.mod_count, "mods") }? {
            sources.extend(unsafe { each.read(axes) }?);
        }
        let cache = unsafe { optional_text(options.cache, "cache") }?.map(Into::into);
        let assets = Assets::read(&sources).map_err(|failure| refusal(failure, &sources))?.cached_in(cache);
        Ok(Store::default().hand_over(SetdressAssets { assets, axes }))
    })
}

/// The first error, with the messages of all.
fn refusal(Failure(problems): Failure, mods: &[ModSource]) -> Report {
    let sources = Sources::of(mods);
    let mut reports = problems.iter().map(|problem| Report::in_texts(problem, &[], &sources));
    let first = reports.next().expect("a failure has an error");
    reports.fold(first, |all, next| Report { message: all.message + "\n\n" + &next.message, ..all })
}

/// Lists the pieces, so that you can pair each with a mesh or prefab of your own.
#[unsafe(no_mangle)]
pub extern "C" fn setdress_pieces(
    assets: Option<&SetdressAssets>,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressPieceNames {
    attempt(error, || {
        let library = &given(assets, "assets")?.assets.library;
        hand_over(|store| {
            let names = Vec::from_iter(library.pieces().map(|piece| SetdressPieceName {
                set: store.text(library.set_of(piece)),
                name: store.text(library.piece(piece).name.as_str()),
            }));
            Ok(SetdressPieceNames { count: names.len(), names: store.array(names) })
        })
    })
}

/// The warnings of the mods' text files, and of the models that have been read since the last call.
#[unsafe(no_mangle)]
pub extern "C" fn setdress_mod_warnings(
    assets: Option<&SetdressAssets>,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressProblems {
    attempt(error, || {
        let assets = &given(assets, "assets")?.assets;
        Ok(listed(assets.warnings().iter().map(|problem| Report::new(problem, assets.describe(problem)))))
    })
}
