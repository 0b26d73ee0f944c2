//! Measurements that are kept between runs, and shipped in place of models.

use std::{collections::BTreeMap, fs, time::SystemTime};

use super::*;

const CACHE: &str = "cache";

fn dress(project: &Project) -> Run {
    Run::of(project.command("dress scene.json --out -").env("SETDRESS_CACHE", CACHE))
}

/// Its desk is a model, and in the yard it is stretched so far that it is measured apart.
fn project() -> Project {
    let project = Project::new();
    project.write("mod/Sets/boxes.json", &SET.replace(r#""size": [1.6, 0.75, 0.8]"#, r#""mesh": "models/Desk.obj""#));
    project.write("mod/models/desk.obj", BLOCK);
    project.write("scene.json", &SCENE.replace(r#""piece": "Desk"}"#, r#""piece": "Desk", "scale": [3, 1, 1]}"#));
    project
}

/// A page is written whenever something is measured.
fn pages(project: &Project) -> BTreeMap<PathBuf, SystemTime> {
    let entries = fs::read_dir(project.path(CACHE)).into_iter().flatten().map(Result::unwrap);
    entries.map(|entry| (entry.path(), entry.metadata().unwrap().modified().unwrap())).collect()
}

#[test]
fn a_second_run_measures_nothing_unless_a_model_has_changed() {
    let project = project();
    let (first, kept) = (dress(&project).ok().out, pages(&project));
    assert!(kept.len() >= 2);
    assert_eq!((dress(&project).ok().out, pages(&project)), (first.clone(), kept.clone()));

    kept.keys().for_each(|page| fs::write(page, "torn").unwrap());
    assert_eq!(dress(&project).ok().out, first);

    project.write("mod/models/desk.obj", &BLOCK.replace("0.75", "0.8"));
    let changed = dress(&project).ok().out;
    assert_ne!(changed, first);
    assert_eq!(pages(&project).len(), kept.len());
    fs::remove_dir_all(project.path(CACHE)).unwrap();
    assert_eq!(dress(&project).ok().out, changed);
}

#[test]
fn a_catalog_dresses_alike_without_its_models() {
    let project = project();
    let first = dress(&project).ok().out;
    assert!(project.run("catalog mod").ok().out.contains("1 model"));

    project.write("mod/models/desk.obj", &BLOCK.replace("0.75", "0.8"));
    assert_ne!(dress(&project).ok().out, first, "a model wins over an older catalog");

    fs::remove_dir_all(project.path("mod/models")).unwrap();
    fs::remove_dir_all(project.path(CACHE)).unwrap();
    assert_eq!(dress(&project).ok().out, first);
    assert_eq!(pages(&project).len(), 1, "only the stretched desk is measured");

    let stored = project.path("mod/Measured/models/Desk.obj.bin");
    fs::write(&stored, &fs::read(&stored).unwrap()[..40]).unwrap();
    dress(&project).fails(1, "Desk.obj.bin: this measured model is damaged");
}
