//! Each job through the command line, as a whole process.

use std::{
    fs,
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Command, Stdio},
};

use super::least;
use crate::{interfaces::output, timing::timed};

/// The folder in which measurements are kept, beside the inputs.
pub const CACHE: &str = "cache";

pub fn drive(program: &Path, job: &str, folder: &Path) -> Option<f64> {
    let id = fs::read_to_string(folder.join("id.txt")).unwrap_or_default();
    let arguments = match job {
        "mods" | "dress" => "dress scene.json".into(),
        "measure" => "measure model.glb".into(),
        "saves" => "dress scene.json --save save.json".into(),
        "edit" => "apply edited.json edit.json".into(),
        "check" => "check scene.json".into(),
        "explain" => format!("explain scene.json {id}"),
        "json" | "glb" | "png" => format!("dress scene.json --out out.{job}"),
        "editor" => "edit scene.json --no-open".into(),
        _ => return None,
    };
    let mut command = command(program, &arguments, folder);
    match job {
        "editor" => open_editor(&mut command).map(|_| least(|| open_editor(&mut command).unwrap())),
        "edit" => Some(least(|| {
            fs::copy(folder.join("scene.json"), folder.join("edited.json")).unwrap();
            seconds(&mut command)
        })),
        // It fails if it finds anything, and has then done the same work.
        "check" => Some(least(|| timed(|| command.output().unwrap()).0)),
        _ => Some(least(|| seconds(&mut command))),
    }
}

/// To be run in `folder`, with the mod that is there.
pub fn command(program: &Path, arguments: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(folder).env("SETDRESS_CACHE", folder.join(CACHE));
    if folder.join("mod").exists() {
        command.args(["--mod", "mod"]);
    }
    command
}

/// From its start to its end.
pub fn seconds(command: &mut Command) -> f64 {
    timed(|| output(command).unwrap()).0
}

/// The seconds until the editor has sent all that a page is to draw. A build without the page has no editor.
fn open_editor(command: &mut Command) -> Option<f64> {
    let (seconds, (mut editor, answer)) = timed(|| {
        let mut editor = command.stdout(Stdio::piped()).spawn().expect("the editor starts");
        let mut lines = BufReader::new(editor.stdout.take().expect("it is piped")).lines().map_while(Result::ok);
        let answer = lines.find_map(|line| Some(snapshot(line.split_once("http://")?.1)));
        (editor, answer)
    });
    editor.kill().and_then(|()| editor.wait()).expect("the editor ends");
    assert!(answer?.expect("the editor answers"), "the editor refused to send its scene");
    Some(seconds)
}

/// Fetches the scene from the editor at `address`, and says whether it came.
fn snapshot(address: &str) -> io::Result<bool> {
    let (host, path) = address.split_at(address.find('/').unwrap_or_default());
    let mut stream = TcpStream::connect(host)?;
    stream.write_all(format!("POST {path}snapshot HTTP/1.1\r\nHost: {host}\r\n\r\n").as_bytes())?;
    stream.shutdown(std::net::Shutdown::Write)?;
    let mut status = [0; 12];
    stream.read_exact(&mut status)?;
    io::copy(&mut stream, &mut io::sink())?;
    Ok(status.ends_with(b"200"))
}
