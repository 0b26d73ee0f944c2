//! Carries out one edit on a scene or a save that is kept in a file.

use std::path::Path;

use setdress_core::{Diff, Edit, Options, Problem};

use crate::{Assets, edit_file::Request, files, lock::Lock, reach, save_file, scene_file::SceneFile};

/// The files and the seed that together give one dressed world.
#[derive(Clone, Copy, Debug)]
pub struct Playthrough<'a> {
    /// The scene's file.
    pub scene: &'a Path,
    /// The file of the player's changes. It need not exist yet.
    pub save: Option<&'a Path>,
    /// Mixed into every seed.
    pub seed: u64,
    /// The share of plants that is grown, from 0 to 1.
    pub plants: f32,
}

impl Playthrough<'_> {
    /// Reads the files, as [`Assets::open`] takes them.
    pub fn read(&self) -> Result<(SceneFile, Options), Problem> {
        let scene = SceneFile::open(self.scene)?;
        let save = self.save.map(save_file::open).transpose()?.unwrap_or_default();
        Ok((scene, Options { seed: self.seed, save, plants: self.plants }))
    }

    /// Makes an edit, writes it to the scene or to the save, and says what changed. Only what is in reach is dressed.
    ///
    /// Edits to one file take turns, from any process. A refused edit changes no file. `warn` hears the scene's
    /// warnings while the file is still as their positions have it.
    pub fn apply(&self, assets: &Assets, request: Request, warn: impl FnOnce(Vec<Problem>)) -> Result<Diff, Problem> {
        let target = if request.changes_scene() { Some(self.scene) } else { self.save };
        let target = target.ok_or_else(|| Problem::error("this edit is the player's, so it needs a save"))?;
        let _turn = Lock::new(target)?;
        let (file, options) = self.read()?;
        let mut world = assets.open(file, options)?;
        let edit = world.resolve(request)?;
        if let Edit::Undo | Edit::Redo = edit {
            let problem = Problem::error("files keep no history, so there is nothing to undo or redo");
            return Err(problem.hint("`undo` and `redo` work within one session of the editor or of a program"));
        }
        let diff = reach::apply(&mut world, &edit)?;
        warn(world.warnings());
        if edit.changes_scene() {
            let text = world.scene_text();
            // The engine does not know all the limits of a file.
            let reread =
                SceneFile::parse_in(&target.display().to_string(), text, target.parent()).map_err(|problem| {
                    Problem::error(format!("the scene would no longer open: {}", problem.message))
                        .in_file(target.display())
                })?;
            files::write_atomically(target, |out| out.write_all(reread.text().as_bytes()))?;
        } else {
            save_file::write(target, world.save())?;
        }
        Ok(diff)
    }
}
