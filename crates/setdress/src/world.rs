//! A scene that is being dressed, together with its mods and its file.

use std::{
    io::{self, Write},
    mem,
    ops::{Deref, DerefMut},
};

use setdress_core::{Choices, Diff, Dresser, Edit, Name, Options, Problem};

use crate::{Assets, edit_file::Request, glb, report, results, save_file, scene_file::SceneFile, stage::Stage};

/// What a game holds while a scene is in play. It has all the methods of its [`Dresser`], and those that deal in text
/// and models. [`Assets::dress`] and [`Assets::open`] make one.
#[derive(Debug)]
pub struct World {
    dresser: Dresser,
    assets: Assets,
    /// Less its scene, which the dresser has.
    file: SceneFile,
}

impl World {
    pub(crate) fn open(assets: &Assets, mut file: SceneFile, options: Options) -> Result<Self, Problem> {
        let opened = Dresser::open(assets.library.clone(), mem::take(&mut file.scene), options);
        Ok(Self { dresser: opened.map_err(|problem| file.locate(problem))?, assets: assets.clone(), file })
    }

    /// The mods that it is dressed with.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// Carries out an edit that is written as `docs/edits.md` says.
    ///
    /// ```
    /// use setdress::{Assets, SceneFile};
    ///
    /// let scene = SceneFile::parse("green.json", r#"{"objects": [{"id": "well", "piece": "Well"}]}"#)?;
    /// let mut world = Assets::load(true, &[])?.dress(scene)?;
    /// world.apply_json(r#"{"op": "set", "id": "well", "fields": {"yaw": 90}}"#)?;
    /// assert_eq!(world.scene_text(), r#"{"objects": [{"id": "well", "piece": "Well", "yaw": 90}]}"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The text is no edit, or the edit is refused. Nothing has changed.
    pub fn apply_json(&mut self, text: &str) -> Result<Diff, Problem> {
        let edit = self.resolve(Request::parse("<edit>", text)?)?;
        self.dresser.apply(&edit)
    }

    /// The edit that a request comes to in this scene.
    pub fn resolve(&self, request: Request) -> Result<Edit, Problem> {
        request.resolve(&self.dresser, Some(&self.file))
    }

    /// The scene's text with all edits made, and with its comments and layout kept.
    pub fn scene_text(&self) -> String {
        self.file.rewritten(&self.dresser.scene())
    }

    /// The scene with all edits made, to check or open again. Its problems have their places in the [text](Self::scene_text).
    ///
    /// # Errors
    /// Edits have taken the text past a limit.
    pub fn scene_file(&self) -> Result<SceneFile, Problem> {
        self.file.reread(self.dresser.scene())
    }

    /// The player's changes, as [`save_file::parse`] reads them.
    pub fn save_text(&self) -> String {
        save_file::to_text(self.dresser.save())
    }

    /// Those of the scene's file and of the rooms that have been entered. [`Assets::warnings`] has those of the mods.
    pub fn warnings(&self) -> Vec<Problem> {
        self.file.warnings_with(&self.dresser)
    }

    /// A problem with its place, its line of the scene or of a mod, and its hint.
    pub fn describe(&self, problem: &Problem) -> String {
        let own = [(self.file.name(), self.file.text())];
        report::quoting(&self.file.locate(problem.clone()), &own, self.assets.sources())
    }

    /// A warning for each pin, exception and layer of paint that does nothing.
    pub(crate) fn unheeded(&mut self, choices: &Choices) -> Result<Vec<Problem>, Problem> {
        let of_owners = choices.unheeded(&self.dresser)?.into_iter().map(|problem| self.file.locate(problem));
        let (known, file) = (self.dresser.paint_layers(), self.file.name());
        let idle = self.dresser.paint().keys().filter(|layer| !known.contains(layer));
        let warning = |layer: &Name| {
            let problem = Problem::warning(format!("no rule grows from the paint `{layer}`")).in_file(file);
            problem.hint("load the mod that has it").suggest(layer, known.iter().map(Name::as_str))
        };
        Ok(of_owners.chain(idle.map(warning)).collect())
    }

    /// All that is entered, with its models: floors, walls, furniture, land and dressing.
    pub fn stage(&self) -> Result<Stage, Problem> {
        Stage::new(&self.assets, &self.dresser)
    }

    /// Writes the placements as `docs/results.md` says.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        results::write_placements(&self.dresser, out)
    }

    /// Writes the [`stage`](Self::stage) as binary glTF, and returns a warning for each image that was left out.
    ///
    /// # Errors
    /// Writing fails, or a model cannot be loaded. Then the error holds a [`Problem`].
    pub fn write_glb(&self, out: &mut dyn Write) -> io::Result<Vec<Problem>> {
        glb::write(&self.stage().map_err(io::Error::other)?, out)
    }

    /// The dresser, and the file less its scene.
    pub fn into_parts(self) -> (SceneFile, Dresser) {
        (self.file, self.dresser)
    }
}

impl Deref for World {
    type Target = Dresser;

    fn deref(&self) -> &Dresser {
        &self.dresser
    }
}

impl DerefMut for World {
    fn deref_mut(&mut self) -> &mut Dresser {
        &mut self.dresser
    }
}
