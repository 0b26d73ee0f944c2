//! Drives the real command on small files.

mod builtin;
mod catalog;
mod dress;
mod edits;
#[cfg(unix)]
mod faults;
mod outdoors;
mod saves;
mod slips;
mod tools;
mod tutorial;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

const SET: &str = r#"{"format": 1, "pieces": [
    {"name": "Desk", "size": [1.6, 0.75, 0.8]},
    {"name": "Shelf", "size": [1.6, 1.5, 0.4], "levels": [{"height": 0.5}, {"height": 1}, {"height": 1.5}]},
    {"name": "Product/Mug", "size": [0.08, 0.1, 0.08], "handheld": true},
    {"name": "Product/Honey", "size": [0.08, 0.1, 0.08]},
    {"name": "Product/Beans", "size": [0.07, 0.11, 0.07]}]}"#;

const RULES: &str = r#"return { RULES = {
    { ID = "desk", ON = "Desk", COUNT = 8, PROPS = { { ID = "mug", LEAD = "Product/Mug" } } },
    { ID = "goods", ON = "Shelf", LEVEL = "all", STOCK = "shop", COUNT = 3 },
} }"#;

const SCENE: &str = r#"{"format": 1, "buildings": [{"id": "house", "rooms": [
    // Where the work is done.
    {"id": "study", "size": [4, 2.5, 3], "furniture": [{"id": "desk", "piece": "Desk", "at": [2, 0, 1], "group": "work"}]},
    {"id": "yard", "at": [5, 0, 0], "furniture": [{"id": "desk", "piece": "Desk"}]},
    {"id": "shop", "at": [9, 0, 0], "venue": "grocer", "furniture": [{"id": "shelf", "piece": "Shelf"}]},
    {"id": "annex", "at": [12, 0, 0], "venue": "grocer", "furniture": [{"id": "shelf", "piece": "Shelf"}]}
]}]}
"#;

/// A block one unit wide, 0.75 high and 0.5 deep.
const BLOCK: &str = "v 0 0 0\nv 1 0 0\nv 1 0 0.5\nv 0 0 0.5\nv 0 0.75 0\nv 1 0.75 0\nv 1 0.75 0.5\nv 0 0.75 0.5\n\
    f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n";

const TINY: &str = "--size 32x24 --quality draft";

fn mug(ordinal: usize) -> String {
    format!("house/study/desk/desk:mug#{ordinal}")
}

/// A folder with `scene.json`, and a mod in `mod`.
struct Project(TempDir);

struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("scene.json", SCENE);
        project.write("mod/Sets/boxes.json", SET);
        project.write("mod/Rooms/Dressing/all.uldressing", RULES);
        let shop = r#"return { VENUES = { "grocer" }, ITEMS = { "beans", { ITEM = "honey", STOCK = 4 } } }"#;
        project.write("mod/Shops/grocer.ulshop", shop);
        project.write("mod/Items/honey.ulitem", "Piece: Product/Honey");
        project.write("mod/Items/beans.ulitem", "Piece: Product/Beans");
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the folder, hidden ones too.
    fn listing(&self) -> Vec<String> {
        let names = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    }

    /// The command with these words and no others.
    fn bare(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_setdress"));
        command.current_dir(self.0.path()).args(words.split_whitespace());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn command(&self, words: &str) -> Command {
        self.bare(&format!("--no-base --mod mod {words}"))
    }

    fn run(&self, words: &str) -> Run {
        Run::of(&mut self.command(words))
    }

    fn edit(&self, edit: &Value) -> Command {
        let mut command = self.command("apply scene.json --save save.json");
        command.arg(edit.to_string());
        command
    }

    fn apply(&self, edit: Value) -> Run {
        Run::of(&mut self.edit(&edit))
    }

    /// With the save.
    fn placements(&self) -> Vec<Value> {
        self.run("dress scene.json --save save.json --out -").json()["placements"].as_array().unwrap().clone()
    }
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    fn ok(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.ok().out).unwrap()
    }

    #[track_caller]
    fn fails(self, status: i32, cause: &str) {
        assert!(self.status == Some(status) && self.err.contains(cause), "{:?}: {}", self.status, self.err);
    }
}
