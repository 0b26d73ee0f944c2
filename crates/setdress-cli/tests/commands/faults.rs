//! Kills, full disks, closed pipes and Ctrl-C. No assertion depends on when a signal lands.

use std::{
    io::{self, BufRead, BufReader},
    os::unix::process::ExitStatusExt,
    process::{Child, Output},
    sync::{Arc, atomic::AtomicBool},
    thread,
    time::{Duration, Instant},
};

use serde_json::json;
use setdress::place::Rng;
use signal_hook::consts::{SIGINT, SIGXFSZ};

use super::*;

/// One for each command that ends by itself.
const COMMANDS: [&str; 13] = [
    "--help",
    "--version",
    "demo bank --size 32x24 --quality draft",
    "dress scene.json --out -",
    "dress scene.json --out a.json --out a.glb --out a.png --size 32x24 --quality draft",
    "measure pack/block.obj --out a.png --size 32x24 --quality draft",
    "import pack --set pack",
    "catalog pack",
    "list",
    "check scene.json --json",
    "explain scene.json house",
    "stats scene.json",
    "apply scene.json reroll.json",
];

/// A file, an edit that rewrites it, and its text before and after.
struct Change {
    file: &'static str,
    edit: Value,
    old: String,
    new: String,
}

/// A change to the scene and one to the save. Each file takes several writes.
fn changes(project: &Project) -> [Change; 2] {
    let thing = |index| json!([{"id": format!("thing{index}"), "set": "boxes", "piece": "Product/Mug"}]);
    let save = json!({"format": 1, "setdress": "save", "inventory": (0..300).map(thing).collect::<Value>()});
    let scene = SCENE.to_owned() + &"// A long comment.\n".repeat(5000);
    let edits = [
        ("scene.json", scene, json!({"op": "move", "id": "house/yard", "yaw": 90})),
        ("save.json", save.to_string(), json!({"op": "take", "id": mug(0)})),
    ];
    edits.map(|(file, old, edit)| {
        project.write(file, &old);
        project.apply(edit.clone()).ok();
        let new = project.read(file);
        assert_ne!(old, new);
        Change { file, edit, old, new }
    })
}

fn litter(project: &Project) -> Vec<String> {
    project.listing().into_iter().filter(|name| name.starts_with('.')).collect()
}

/// Makes a change in a process that cannot write past `blocks` of a file. The shell runs `first` before it.
fn with_limit(project: &Project, change: &Change, blocks: usize, first: &str) -> Output {
    let (edit, mut shell) = (project.edit(&change.edit), Command::new("sh"));
    shell.args(["-c", &format!(r#"{first}; ulimit -f {blocks}; exec "$@""#), "sh"]);
    project.write(change.file, &change.old);
    shell.arg(edit.get_program()).args(edit.get_args()).current_dir(project.path("")).output().unwrap()
}

#[test]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    let project = Project::new();
    for change in changes(&project) {
        for blocks in [0, 1, change.new.len() / 1100] {
            // With the signal ignored, the write fails.
            let output = with_limit(&project, &change, blocks, "trap '' XFSZ");
            let said = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.code() == Some(1) && said.contains("cannot write") && said.contains(change.file));
            assert!(output.stdout.is_empty() && project.read(change.file) == change.old);
            assert_eq!(litter(&project), [""; 0]);
        }
    }
}

#[test]
fn deaths_in_the_middle_of_a_write_leave_no_pile_and_the_next_write_clears_up() {
    let project = Project::new();
    for change in changes(&project) {
        for blocks in 0..6 {
            assert_eq!(with_limit(&project, &change, blocks, "ulimit -c 0").status.signal(), Some(SIGXFSZ));
            assert!(project.read(change.file) == change.old);
            assert_eq!(litter(&project).len(), 2, "one lock and one draft");
        }
        project.apply(change.edit).ok();
        assert!(project.read(change.file) == change.new);
        assert_eq!(litter(&project), [""; 0]);
    }
}

/// Set `SETDRESS_KILLS` for a longer run.
#[test]
fn a_killed_save_leaves_the_old_file_or_the_new() {
    let kills = std::env::var("SETDRESS_KILLS").map_or(20, |count| count.parse().unwrap());
    let (project, mut rng) = (Project::new(), Rng::new(1));
    for change in changes(&project) {
        let mut outcomes = [0; 3];
        let start = || {
            project.write(change.file, &change.old);
            project.edit(&change.edit).spawn().unwrap()
        };
        // Kills are spread over a span that keeps near to how long an edit takes.
        let mut span = Duration::from_millis(5);
        while outcomes.iter().sum::<u32>() < kills / 2 {
            let mut child = start();
            thread::sleep(span.mul_f32(rng.unit()));
            child.kill().unwrap();
            let (status, text) = (child.wait().unwrap(), project.read(change.file));
            assert!(text == change.new || text == change.old && status.code().is_none(), "{status}: {text:.200}");
            let left = litter(&project);
            assert!(left.len() <= 2, "{left:?}");
            span = span.mul_f32(if status.success() { 0.8 } else { 1.05 });
            if !status.success() {
                outcomes[if text == change.new { 2 } else { usize::from(left.len() == 2) }] += 1;
            }
        }
        println!("{}: {outcomes:?} kills left it old, old with a draft, and new", change.file);
        assert!(start().wait().unwrap().success() && project.read(change.file) == change.new);
        assert_eq!(litter(&project), [""; 0]);
    }
}

/// With all that the `COMMANDS` need.
fn workshop() -> Project {
    let project = Project::new();
    project.write("pack/block.obj", BLOCK);
    project.write("reroll.json", r#"{"op": "reroll", "id": "house"}"#);
    project
}

fn command(project: &Project, words: &str) -> Command {
    if words.starts_with("demo") { project.bare(words) } else { project.command(words) }
}

fn closed_pipe() -> io::PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn a_closed_pipe_changes_no_command() {
    let project = workshop();
    for words in COMMANDS {
        let (open, closed) =
            (Run::of(&mut command(&project, words)), Run::of(command(&project, words).stdout(closed_pipe())));
        assert!(!open.out.is_empty(), "{words}: {}", open.err);
        assert_eq!((closed.status, closed.err), (open.status, open.err), "{words}");
    }
    for (words, status) in [("dress absent.json", 1), ("dress --nonsense", 2)] {
        assert_eq!(Run::of(project.command(words).stderr(closed_pipe())).status, Some(status));
    }
}

/// Presses Ctrl-C, and waits for the end.
fn interrupt(child: Child) -> Output {
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    child.wait_with_output().unwrap()
}

#[test]
fn ctrl_c_ends_every_command_quietly() {
    // Children of a background job inherit that it ignores Ctrl-C, unless it has a handler.
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true))).unwrap();
    let (project, mut rng) = (workshop(), Rng::new(2));
    for words in COMMANDS {
        let start = Instant::now();
        let (whole, span) = (Run::of(&mut command(&project, words)), start.elapsed());
        for _ in 0..3 {
            let child = command(&project, words).stdout(Stdio::null()).spawn().unwrap();
            thread::sleep(span.mul_f32(rng.unit()));
            let Output { status, stderr, .. } = interrupt(child);
            assert!(status.signal() == Some(SIGINT) || status.code() == whole.status, "{words}: {status}");
            assert!(whole.err.as_bytes().starts_with(&stderr), "{words}: {}", String::from_utf8_lossy(&stderr));
            assert_eq!(litter(&project), [""; 0], "{words}");
        }
    }

    // These wait for ever: one for its edit, and one for a browser.
    let (input, _open) = io::pipe().unwrap();
    let mut waiting = vec![project.command("apply scene.json -").stdin(input).spawn().unwrap()];
    if setdress_editor::Editor::HAS_PAGE {
        let mut editor = project.command("edit scene.json --no-open").spawn().unwrap();
        BufReader::new(editor.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        waiting.push(editor);
    }
    for Output { status, stderr, .. } in Vec::from_iter(waiting.into_iter().map(interrupt)) {
        assert_eq!((status.signal(), stderr), (Some(SIGINT), Vec::new()));
    }
}

#[test]
fn ctrl_c_before_its_turn_stops_an_edit() {
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true))).unwrap();
    let project = Project::new();
    let turn = setdress::Lock::new(&project.path("scene.json")).unwrap();
    let child = project.edit(&json!({"op": "reroll", "id": "house"})).spawn().unwrap();
    thread::sleep(Duration::from_millis(100));
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    drop(turn);
    assert_eq!(child.wait_with_output().unwrap().status.signal(), Some(SIGINT));
    assert_eq!(
        (project.read("scene.json"), project.listing()),
        (SCENE.into(), vec!["mod".into(), "scene.json".into()])
    );
}
