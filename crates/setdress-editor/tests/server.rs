//! The server from outside: each test starts its own on loopback, and speaks HTTP to it.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
    path::{Path, PathBuf},
    thread,
};

use serde_json::{Value, json};
use setdress_editor::{Editor, Settings};
use tempfile::TempDir;

const SCENE: &str = r#"{
  // A comment, and a field of the game's.
  "weather": "fair",
  "buildings": [{"id": "home", "rooms": [{"id": "study", "size": [4, 2.6, 3], "venue": "office",
    "furniture": [{"id": "desk", "piece": "Desk/Office", "at": [2, 0, 0.5]}]}]}]
}"#;
const DESK: &str = "home/study/desk";

struct Server {
    /// With its port.
    host: String,
    token: String,
}

impl Server {
    fn start(settings: Settings) -> Self {
        let editor = Editor::open(settings).unwrap();
        let url = editor.url();
        let (host, token) = url.strip_prefix("http://").unwrap().trim_end_matches('/').split_once('/').unwrap();
        thread::spawn(|| editor.serve());
        Self { host: host.into(), token: token.into() }
    }

    fn on(scene: &Path) -> Self {
        Self::start(Settings { scene: Some(scene.into()), ..Settings::default() })
    }

    /// The whole answer to these bytes. A refusal may reset the connection after it.
    fn raw(&self, request: &str) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        _ = stream.write_all(request.as_bytes());
        _ = stream.shutdown(std::net::Shutdown::Write);
        _ = stream.read_to_end(&mut answer);
        String::from_utf8_lossy(&answer).into()
    }

    fn status(&self, line: &str, fields: &str) -> u16 {
        self.raw(&format!("{line} HTTP/1.1\r\n{fields}\r\n\r\n"))[9..12].parse().unwrap()
    }

    fn post(&self, route: &str, body: &Value) -> Result<Value, String> {
        let (Self { host, token }, body) = (self, body.to_string());
        let head = format!("POST /{token}/{route} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}", body.len());
        let answer = self.raw(&format!("{head}\r\n\r\n{body}"));
        let text = answer.split_once("\r\n\r\n").unwrap().1;
        if answer.starts_with("HTTP/1.1 200") { Ok(serde_json::from_str(text).unwrap()) } else { Err(text.into()) }
    }

    fn ask(&self, route: &str, body: impl Into<Value>) -> Value {
        self.post(route, &body.into()).unwrap()
    }

    fn edit(&self, op: &str) -> Value {
        self.ask("edit", if op == "reroll" { json!({"op": op, "id": DESK}) } else { json!({"op": op}) })
    }

    /// Follows the updates after `seen` until one satisfies `wanted`.
    fn wait(&self, seen: &Value, wanted: impl Fn(&Value) -> bool) -> Value {
        let updates = self.ask("updates", seen["version"].clone());
        let last = updates.as_array().unwrap().last().expect("no update came");
        if wanted(last) { last.clone() } else { self.wait(last, wanted) }
    }
}

fn scene_in_folder() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let scene = folder.path().join("home.json");
    fs::write(&scene, SCENE).unwrap();
    (folder, scene)
}

fn names_in(folder: &TempDir) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().display().to_string());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

/// A server on a copy of the folder, which is all that a killed one leaves behind.
fn restarted(folder: &TempDir) -> (TempDir, Server) {
    let copy = TempDir::new().unwrap();
    for name in names_in(folder) {
        fs::copy(folder.path().join(&name), copy.path().join(&name)).unwrap();
    }
    let server = Server::on(&copy.path().join("home.json"));
    (copy, server)
}

#[test]
fn lets_in_only_its_own_page() {
    let (_folder, scene) = scene_in_folder();
    let (server, other) = (Server::on(&scene), Server::on(&scene));
    let Server { host, token } = &server;
    assert!(host.starts_with("127.0.0.1:") && token.len() == 32 && *token != other.token);

    let (own, page) = (format!("Host: {host}"), format!("GET /{token}/"));
    assert_eq!(server.status(&page, &own), 200);
    assert_eq!(server.status(&page, &format!("{own}\r\nOrigin: http://{host}")), 200);
    for path in ["/", "//", "/editor.js", &format!("/{}/", other.token), &format!("/{}/", &token[..31])] {
        assert_eq!(server.status(&format!("GET {path}"), &own), 403, "{path}");
    }
    let rebound = host.replace("127.0.0.1", "rebound.invalid");
    let origins = ["null".into(), format!("http://{}", other.host), format!("http://{host}.invalid")];
    let foreign = origins.map(|origin| format!("{own}\r\nOrigin: {origin}"));
    for fields in [format!("Host: {rebound}"), "Accept: */*".into()].iter().chain(&foreign) {
        assert_eq!(server.status(&format!("POST /{token}/snapshot"), fields), 403, "{fields}");
    }
    let answer = server.raw(&format!("{page} HTTP/1.1\r\n{own}\r\n\r\n"));
    assert!(answer.contains("default-src 'none'") && !answer.contains("Access-Control-Allow"));
}

#[test]
fn bounds_requests_and_serves_no_files() {
    let (_folder, scene) = scene_in_folder();
    let server = Server::on(&scene);
    let (own, edit) = (format!("Host: {}", server.host), format!("POST /{}/edit", server.token));
    assert_eq!(server.status(&edit, &format!("{own}\r\nContent-Length: 5000000")), 413);
    assert_eq!(server.status(&edit, &format!("{own}\r\nContent-Length: -1")), 400);
    assert_eq!(server.status(&edit, &format!("{own}\r\nTransfer-Encoding: chunked")), 411);
    assert_eq!(server.status(&edit, &format!("{own}\r\nCookie: {}", "a".repeat(66_000))), 431);
    for route in ["home.json", "../home.json", "%2e%2e/home.json", scene.to_str().unwrap(), "snapshot"] {
        assert_eq!(server.status(&format!("GET /{}/{route}", server.token), &own), 404, "{route}");
    }
    assert!(server.post("models", &json!([1_000_000])).unwrap_err().contains("no such model"));
    assert!(server.post("piece", &json!("../home.json")).unwrap_err().contains("no set has"));
    assert!(server.post("open", &json!({"name": "other", "demo": false})).unwrap_err().contains("opens no other"));
}

#[test]
fn writes_nothing_until_it_is_asked_to() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(Settings { folder: folder.path().into(), ..Settings::default() });
    for name in ["../up", "a/b", "c:\\d", ".hidden", ""] {
        assert!(server.post("open", &json!({"name": name, "demo": false})).is_err(), "{name}");
    }
    server.ask("open", json!({"name": "pub", "demo": true}));
    assert!(server.ask("snapshot", ())["changes"]["added"].as_array().unwrap().len() > 50);
    assert!(names_in(&folder).is_empty());
    server.ask("save", "careful");
    assert_eq!(names_in(&folder), ["pub.json"]);
}

#[test]
fn saving_keeps_what_it_does_not_know() {
    let (folder, scene) = scene_in_folder();
    let (server, marked) = (Server::on(&scene), format!("\u{feff}{}", SCENE.replace('\n', "\r\n")));
    let first = server.ask("snapshot", ());
    fs::write(&scene, &marked).unwrap();
    server.wait(&first, |update| update["changes"].is_null());
    server.edit("reroll");
    assert_eq!(server.edit("undo")["status"]["unsaved"], false);
    server.ask("save", "careful");
    assert_eq!(fs::read_to_string(&scene).unwrap(), marked);

    server.edit("redo");
    server.ask("save", "careful");
    let saved = fs::read_to_string(&scene).unwrap();
    assert!(saved.contains("\"seed\"") && saved.contains("// A comment") && saved.contains("\"weather\": \"fair\""));
    assert_eq!(names_in(&folder), ["home.json"]);
}

#[test]
fn unsaved_edits_outlast_the_server_at_every_step() {
    let (folder, scene) = scene_in_folder();
    let server = Server::on(&scene);
    for step in ["reroll", "reroll", "undo", "redo", "save", "undo", "undo", "redo", "reroll", "reroll", "undo"] {
        let before = if step == "save" { server.ask("save", "careful") } else { server.edit(step) };
        let (_copy, again) = restarted(&folder);
        let after = again.ask("snapshot", ());
        assert_eq!(after["hash"], before["hash"], "{step}");
        assert_eq!(after["status"]["unsaved"], before["status"]["unsaved"], "{step}");
    }
    let second = Editor::open(Settings { scene: Some(scene), ..Settings::default() });
    assert!(second.err().unwrap().to_string().contains("another editor"));
}

#[test]
fn a_file_that_changed_on_disk_is_not_overwritten() {
    let (folder, scene) = scene_in_folder();
    let (server, theirs) = (Server::on(&scene), SCENE.replace("fair", "foul"));
    let mine = server.edit("reroll");
    fs::write(&scene, &theirs).unwrap();
    assert!(server.post("save", &json!("careful")).unwrap_err().contains("changed on disk"));
    assert_eq!(server.wait(&mine, |update| update["status"]["conflict"] == true)["hash"], mine["hash"]);

    let (_copy, again) = restarted(&folder);
    assert_eq!(again.ask("snapshot", ())["status"]["conflict"], true);
    assert_ne!(again.ask("revert", ())["hash"], mine["hash"]);

    assert_eq!(server.ask("save", "copy")["status"]["conflict"], false);
    assert_eq!(names_in(&folder), ["home-2.json", "home.json"]);
    assert_eq!(fs::read_to_string(&scene).unwrap(), theirs);
}

#[test]
fn a_drag_hides_what_is_owned_and_the_running_hash_is_the_engines() {
    let (_folder, scene) = scene_in_folder();
    let server = Server::on(&scene);
    let hidden = server.ask("drag", DESK);
    assert!(!hidden["changes"]["removed"].as_array().unwrap().is_empty());
    assert_eq!(server.ask("audit", ()), json!({"version": hidden["version"], "hash": hidden["hash"]}));
    let moved = server.ask("edit", json!({"op": "move", "id": DESK, "at": [2, 0, 1]}));
    assert_eq!(server.ask("audit", ()), json!({"version": moved["version"], "hash": moved["hash"]}));
    let added = moved["changes"]["added"].as_array().unwrap();
    assert!(added.len() > 1 && added.iter().all(|node| node["id"].as_str().unwrap().starts_with(DESK)));
}

/// A mod in the folder, with one piece.
fn mod_with(folder: &TempDir, piece: &str) -> Vec<PathBuf> {
    fs::create_dir_all(folder.path().join("mod/Sets")).unwrap();
    let set = json!({"pieces": [{"name": piece, "size": [1, 1, 1]}]});
    fs::write(folder.path().join("mod/Sets/own.json"), set.to_string()).unwrap();
    vec![folder.path().join("mod")]
}

#[test]
fn unsaved_edits_wait_for_the_mod_that_they_need() {
    let ((folder, scene), (later, again)) = (scene_in_folder(), scene_in_folder());
    let mods = mod_with(&folder, "Crate");
    let server = Server::start(Settings { scene: Some(scene), mods: mods.clone(), ..Settings::default() });
    let edited =
        server.ask("edit", json!({"op": "add", "to": "home/study", "furniture": {"id": "c", "piece": "Crate"}}));
    fs::copy(folder.path().join(".home.json.journal"), later.path().join(".home.json.journal")).unwrap();
    let without = Editor::open(Settings { scene: Some(again.clone()), ..Settings::default() });
    assert!(without.err().unwrap().to_string().contains("no longer applies"));
    let with = Server::start(Settings { scene: Some(again), mods, ..Settings::default() });
    assert_eq!(with.ask("snapshot", ())["hash"], edited["hash"]);
}

#[test]
fn a_mod_and_the_scene_may_change_together() {
    let (folder, scene) = scene_in_folder();
    fs::write(&scene, SCENE.replace("Desk/Office", "Old")).unwrap();
    let server =
        Server::start(Settings { scene: Some(scene.clone()), mods: mod_with(&folder, "Old"), ..Settings::default() });
    let is_broken =
        |update: &Value| update["status"]["problems"].as_array().unwrap().iter().any(|it| it["severity"] == "error");
    for (piece, is_mod_first) in [("Newer", true), ("The/Newest", false)] {
        let write = |is_mod| match is_mod {
            true => drop(mod_with(&folder, piece)),
            false => fs::write(&scene, SCENE.replace("Desk/Office", piece)).unwrap(),
        };
        let before = server.ask("snapshot", ());
        write(is_mod_first);
        let broken = server.wait(&before, is_broken);
        write(!is_mod_first);
        server.wait(&broken, |update| !is_broken(update));
        assert!(
            server.ask("snapshot", ())["changes"]["added"].as_array().unwrap().iter().any(|node| node["name"] == piece)
        );
    }
}

#[test]
fn a_copy_takes_the_players_changes_with_it() {
    let (folder, scene) = scene_in_folder();
    let server = Server::on(&scene);
    let snapshot = server.ask("snapshot", ());
    let prop = snapshot["changes"]["added"].as_array().unwrap().iter().find(|node| node["kind"] == "prop").unwrap();
    let taken = server.ask("edit", json!({"op": "take", "id": prop["id"]}));
    server.ask("save", "copy");
    assert_eq!(Server::on(&folder.path().join("home-2.json")).ask("snapshot", ())["hash"], taken["hash"]);
}

#[test]
fn a_moved_shell_keeps_its_model_and_flat_ground_follows_it() {
    let (_folder, scene) = scene_in_folder();
    fs::write(&scene, "{buildings: {id: 'a', shell: {outline: [[0, 0], [6, 0], [6, 4], [0, 4]], height: 3}}}").unwrap();
    let server = Server::on(&scene);
    let node = |update: &Value, kind| {
        update["changes"]["added"].as_array().unwrap().iter().find(|it| it["kind"] == kind).unwrap().clone()
    };
    let (before, after) =
        (server.ask("snapshot", ()), server.ask("edit", json!({"op": "move", "id": "a", "at": [100, 0, 0]})));
    assert_eq!(node(&before, "building")["model"], node(&after, "building")["model"]);
    assert!(node(&after, "ground")["position"][0].as_f64().unwrap() > 80.0);
    let (Server { host, token }, body) = (&server, json!([node(&after, "building")["model"]]).to_string());
    let glb = server
        .raw(&format!("POST /{token}/models HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}", body.len()));
    assert!(glb.contains("POSITION") && glb.len() > 10_000);
}

#[test]
fn mods_that_lack_a_piece_are_taken_once_it_is_removed() {
    let (folder, scene) = scene_in_folder();
    fs::write(&scene, SCENE.replace("Desk/Office", "Old")).unwrap();
    let server = Server::start(Settings { scene: Some(scene), mods: mod_with(&folder, "Old"), ..Settings::default() });
    let before = server.ask("snapshot", ());
    mod_with(&folder, "Newer");
    server.wait(&before, |update| update["status"]["problems"].to_string().contains("`Old`"));
    server.ask("edit", json!({"op": "remove", "id": DESK}));
    server.ask("edit", json!({"op": "add", "to": "home/study", "furniture": {"id": "c", "piece": "Newer"}}));
    assert!(!server.ask("snapshot", ())["status"]["problems"].to_string().contains("`Old`"));
}
