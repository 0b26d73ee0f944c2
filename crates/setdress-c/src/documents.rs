//! A world as text and files.

use std::{
    ffi::c_char,
    io::{self, Write},
    mem::MaybeUninit,
};

use setdress::{Problem, files, results::Explanations};

use crate::{
    arguments::{choice, text},
    owned::Store,
    problems::{Report, SetdressProblem, attempt},
    world::{Session, SetdressWorld},
};

/// What a world can be written as.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum SetdressDocument {
    /// The scene's JSON with all edits made, and with its comments and layout kept.
    Scene,
    /// The player's changes, as one line of JSON.
    Save,
    /// The hash and every placement and plant, as `setdress dress --out -` prints them.
    Placements,
    /// All that is entered, with its models, as binary glTF.
    Glb,
}

/// Text, or a binary file.
#[repr(C)]
pub struct SetdressBytes {
    /// Followed by a zero, which `size` does not count.
    pub data: *const c_char,
    pub size: usize,
}

const DOCUMENTS: [SetdressDocument; 4] =
    [SetdressDocument::Scene, SetdressDocument::Save, SetdressDocument::Placements, SetdressDocument::Glb];

impl Session {
    fn write(&mut self, document: SetdressDocument, out: &mut dyn Write) -> io::Result<()> {
        match document {
            SetdressDocument::Scene => out.write_all(self.world.scene_text().as_bytes()),
            SetdressDocument::Save => out.write_all(self.world.save_text().as_bytes()),
            SetdressDocument::Placements => self.world.write_json(out),
            SetdressDocument::Glb => self.world.write_glb(out).map(|left_out| self.left_out = left_out),
        }
    }
}

fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<*mut SetdressBytes, Report> {
    let (mut bytes, mut store) = (Vec::new(), Store::default());
    write(&mut bytes).map_err(|error| error.downcast().unwrap_or_else(|error| Problem::error(error.to_string())))?;
    let bytes = SetdressBytes { size: bytes.len(), data: store.text(bytes) };
    Ok(store.hand_over(bytes))
}

/// Writes a document to memory, such as the save for a field of your own save file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_document(
    world: Option<&SetdressWorld>,
    document: MaybeUninit<SetdressDocument>,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressBytes {
    attempt(error, || {
        let (mut session, document) = (Session::of(world)?, unsafe { choice(&document, &DOCUMENTS, "document") }?);
        written(|out| session.write(document, out))
    })
}

/// Writes a document to a file. It is replaced in one step, so a crash leaves the old one or the new one whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_write(
    world: Option<&SetdressWorld>,
    document: MaybeUninit<SetdressDocument>,
    path: *const c_char,
    error: Option<&mut *mut SetdressProblem>,
) -> bool {
    attempt(error, || {
        let (document, path) = unsafe { (choice(&document, &DOCUMENTS, "document")?, text(path, "path")?) };
        let mut session = Session::of(world)?;
        files::write_atomically(path.as_ref(), |out| session.write(document, out))?;
        Ok(true)
    })
}

/// Says why a placement, furniture, room or building is as it is: which rule won, and what refused each object.
/// The answer is for people, or with `as_json` for programs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_explain(
    world: Option<&SetdressWorld>,
    id: *const c_char,
    as_json: bool,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressBytes {
    attempt(error, || {
        let (mut session, id) = (Session::of(world)?, unsafe { text(id, "id") }?);
        let told = Explanations::new(&mut session.world, id).map_err(|problem| session.report(&problem))?;
        written(|out| if as_json { told.write_json(out) } else { write!(out, "{told}") })
    })
}
