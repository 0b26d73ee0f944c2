mod folders;
mod limits;
mod lua;
mod outdoors;
mod real_lua;
mod rules;
mod scenes;
mod schemas;
mod sets;
mod shops;
mod sites;
#[cfg(feature = "models")]
mod typing;

use super::*;

fn in_memory(files: &[(&str, &str)]) -> ModSource {
    let files = files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().into())).collect();
    ModSource::Memory { name: "mod".into(), files }
}

fn read_one(path: &str, text: &str) -> Result<Mods, Vec<Problem>> {
    Mods::read(&[in_memory(&[(path, text)])])
}

/// The content of a mod that must have no problem.
#[track_caller]
fn clean(path: &str, text: &str) -> Mod {
    let mut mods = read_one(path, text).unwrap();
    assert_eq!(mods.warnings, []);
    mods.content.remove(0)
}

/// Checks each case: a text with `§` where its one problem is, and words that the message or hint must have.
#[track_caller]
fn check(severity: setdress_core::Severity, cases: &[(&str, &str)], problems: impl Fn(&str) -> Vec<Problem>) {
    for (marked, words) in cases {
        let found = problems(&marked.replace('§', ""));
        let [problem] = &found[..] else { panic!("{marked}\ngave {found:#?}") };
        let before = marked.split_once('§').unwrap().0;
        let (line, column) = (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
        let shown = problem.to_string();
        assert!(shown.contains(&format!(":{line}:{column}: ")) && shown.contains(words), "{marked}\ngave {shown}");
        assert_eq!(problem.severity, severity, "{shown}");
    }
}

fn problems_of(path: &str, text: &str) -> Vec<Problem> {
    read_one(path, text).map_or_else(|problems| problems, |mods| mods.warnings)
}

#[test]
fn the_built_in_mod_and_demos_read_without_a_problem() {
    let mods = Mods::load(true, &[]).unwrap();
    assert_eq!(mods.warnings, []);
    assert!(!mods.content[0].dressings.is_empty());
    let piece = &mods.content[0].sets[0].pieces[0];
    assert_eq!(mods.model("kit", &piece.name).unwrap().unwrap().mesh(), piece.mesh.load().unwrap());
    assert!(setdress_kit::demos().count() > 0);
    for (name, text) in setdress_kit::demos() {
        assert_eq!(crate::scene_file::SceneFile::parse(name, text).unwrap().warnings, []);
    }
}
