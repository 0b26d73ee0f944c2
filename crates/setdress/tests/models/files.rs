use std::{fs, io};

use setdress::files::{prepare, read_bytes, read_text, resolve_within, write_atomically};

use crate::{Folder, assert_refused};

#[test]
fn text_reads_alike_in_each_encoding() {
    let folder = Folder::new();
    let marked = "\u{feff}café";
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in ["café".as_bytes(), marked.as_bytes(), &little, &big] {
        assert_eq!(read_text(&folder.put("a.txt", bytes), 100).unwrap(), "café");
    }
    assert_refused(read_text(&folder.put("a.txt", b"one\ncaf\xe9!"), 100), &["a.txt:2:4", "UTF-8"]);
}

#[test]
fn only_regular_files_within_the_limit_are_read() {
    let folder = Folder::new();
    let path = folder.put("five", "12345");
    assert_eq!(read_bytes(&path, 5).unwrap(), b"12345");
    assert_refused(read_bytes(&path, 4), &["five", "limit is 4"]);
    assert_refused(read_bytes(&folder.root(), 100), &["not a regular file"]);
}

#[test]
fn references_are_found_as_typed_on_any_system() {
    let folder = Folder::new();
    folder.put("Textures/Old Oak.png", "oak");
    let (root, dir) = (folder.root(), folder.put("Models/desk.obj", "").with_file_name(""));
    for reference in ["../Textures/Old Oak.png", r".\..\TEXTURES\old oak.PNG"] {
        assert_eq!(fs::read(resolve_within(&root, &dir, reference).unwrap()).unwrap(), b"oak");
    }
    assert_refused(resolve_within(&root, &dir, &"a/../".repeat(50)), &["limit"]);
    assert!(!resolve_within(&root, &dir, "missing/a.png").unwrap().exists());
    for reference in ["../../a.png", r"..\..\a.png", "missing/../../../a", "/a.png", r"C:\a.png", "file:///a.png"] {
        assert_refused(resolve_within(&root, &dir, reference), &[reference, "leads out"]);
    }
}

#[cfg(unix)]
#[test]
fn links_may_not_lead_out() {
    let folder = Folder::new();
    let root = folder.root();
    folder.put("../outside/a", "");
    folder.put("inside/a", "");
    for (target, name) in [("../outside", "out"), ("../nothing", "dangling"), ("inside", "in"), ("ring", "ring")] {
        crate::link(target, root.join(name));
    }
    for reference in ["out/a", "OUT/a", "out/../a", "dangling"] {
        assert_refused(resolve_within(&root, &root, reference), &[reference]);
    }
    assert!(resolve_within(&root, &root, "in/a").unwrap().is_file());
    assert_refused(resolve_within(&root, &root, "ring"), &["ring", "too many links"]);
}

#[test]
fn a_failed_or_abandoned_write_changes_nothing() {
    let folder = Folder::new();
    let path = folder.put("out.json", "old");
    let failed = write_atomically(&path, |out| out.write_all(b"half").and(Err(io::Error::other("disk full"))));
    assert_refused(failed, &["out.json", "disk full"]);
    let homeless = write_atomically(&folder.root().join("lost/out.json"), |_| Ok(())).unwrap_err();
    assert!(!homeless.message.contains(".setdress"), "{homeless}");
    drop(prepare(&path, |out| out.write_all(b"new")).unwrap());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.root()).unwrap().count(), 1);
}

#[test]
fn writers_in_one_folder_keep_off_each_others_drafts() {
    let folder = Folder::new();
    std::thread::scope(|scope| {
        for name in ["a", "b", "c", "d"] {
            let path = folder.root().join(name);
            scope.spawn(move || {
                for round in 0..30 {
                    let drafts = [0, 1].map(|step| prepare(&path, |out| write!(out, "{name}{}", round + step)));
                    drafts.into_iter().rev().for_each(|draft| draft.unwrap().replace().unwrap());
                    assert_eq!(fs::read_to_string(&path).unwrap(), format!("{name}{round}"));
                }
            });
        }
    });
    assert_eq!(fs::read_dir(folder.root()).unwrap().count(), 4);
}

#[cfg(unix)]
#[test]
fn a_write_keeps_links_and_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let (old, link, new) = (folder.put("old", "old"), folder.root().join("link"), folder.root().join("new"));
    write_atomically(&new, |out| out.write_all(b"new")).unwrap();
    assert_eq!(mode(&new), mode(&old));

    fs::set_permissions(&old, fs::Permissions::from_mode(0o640)).unwrap();
    crate::link("old", &link);
    write_atomically(&link, |out| out.write_all(b"new")).unwrap();
    assert!(link.is_symlink());
    assert_eq!((fs::read(&old).unwrap(), mode(&old)), (b"new".into(), 0o640));
}
