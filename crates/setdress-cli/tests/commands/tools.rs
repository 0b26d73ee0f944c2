use serde_json::json;

use super::*;

#[test]
fn a_wrong_call_has_its_own_status() {
    let project = Project::new();
    for words in ["", "dress", "paint", "dress scene.json --threads 0", "measure a.obj --scale 0", "import mod"] {
        assert_eq!(Run::of(&mut project.bare(words)).status, Some(2), "{words}");
    }
    assert!(Run::of(&mut project.bare("--help")).ok().out.contains("Examples"));
}

#[test]
fn measure_lists_and_draws_levels() {
    let project = Project::new();
    project.write("block.obj", BLOCK);
    let mut measured = project.run(&format!("measure block.obj --scale 2 --json --out levels.png {TINY}")).json();
    assert!((measured["levels"][0]["area"].take().as_f64().unwrap() - 2.0).abs() < 0.05);
    let level = json!({"height": 1.5, "area": null, "headroom": null, "enclosed": false});
    assert_eq!(measured, json!({"size": [2.0, 1.5, 1.0], "levels": [level]}));
    assert!(project.path("levels.png").exists());
    assert!(project.run("measure block.obj").ok().out.contains("open  top"));
    project.run("measure absent.obj").fails(1, "absent.obj");
    project.run("measure block.obj --out levels.glb").fails(2, "use .png");
}

#[test]
fn an_imported_set_can_be_dressed() {
    let project = Project::new();
    project.write("pack/Desk/Oak.obj", BLOCK);
    assert!(project.run("import pack --set oak").ok().out.contains("1 piece"));
    project.write("scene.json", &SCENE.replace(r#""Desk""#, r#""Desk/Oak""#));
    assert!(project.run("dress scene.json --mod pack --out -").ok().out.contains(&mug(0)));
    project.write("pack/Sets/oak.json", &project.read("pack/Sets/oak.json").replace("Desk/Oak\"", "Table\""));
    project.run("import pack --set oak").fails(1, "oak.json");
}

#[test]
fn check_lists_each_mistake_once_with_its_place() {
    let project = Project::new();
    assert_eq!(project.run("check scene.json").ok().out, "no problems\n");
    assert_eq!(project.run("check --json").json(), json!({"format": 1, "problems": []}));
    let problems = |words| {
        let run = project.run(words);
        assert_eq!((run.status, run.err.as_str()), (Some(1), ""));
        serde_json::from_str::<Value>(&run.out).unwrap()["problems"].as_array().unwrap().clone()
    };

    let rules = "mod/Rooms/Dressing/all.uldressing";
    project.write(rules, &RULES.replace("PROPS = { ", r#"PROPS = { { LEAD = "Product/Mugg" }, "#));
    let [found] = &problems("check scene.json --json")[..] else { panic!("one problem is expected") };
    assert_eq!((&found["severity"], &found["line"]), (&json!("warning"), &json!(2)));
    assert!(found["hint"].as_str().unwrap().contains("Product/Mug"));
    project.run("check").fails(1, "all.uldressing:2:");
    assert!(project.run("dress scene.json --out -").ok().out.contains(&mug(0)));

    project.write("scene.json", &SCENE.replace(r#""Shelf""#, r#""Shelv""#));
    assert_eq!(problems("check scene.json --json")[0]["file"], "scene.json");
    project.write(rules, "return {");
    let errors = problems("check absent.json --json");
    assert!(errors.len() == 2 && errors.iter().all(|found| found["severity"] == "error"), "{errors:?}");
}

#[test]
fn a_missing_material_is_a_warning_that_fails_no_check() {
    let project = Project::new();
    project.write("mod/oak.obj", &format!("mtllib oak.mtl\n{BLOCK}"));
    project.write("mod/Sets/more.json", r#"{"format": 1, "pieces": [{"name": "Desk/Oak", "mesh": "oak.obj"}]}"#);
    assert!(project.run("check").ok().err.contains("oak.mtl"));
}

#[test]
fn explain_takes_an_object_a_host_or_all_the_hosts_of_something() {
    let project = Project::new();
    let told = |id: &str| project.run(&format!("explain scene.json {id} --json")).json();
    let object = told(&mug(0));
    assert_eq!(object["object"]["source"]["origin"]["line"], 2);
    assert_eq!(object["hosts"][0]["rules"][0]["verdict"], "won");
    assert_eq!(object["hosts"][0]["levels"][0]["placed"], 8);
    for id in ["house/study/desk", "house/study", "house/study/@work"] {
        assert_eq!(told(id), json!({"format": 1, "object": null, "hosts": object["hosts"], "outsides": []}));
    }
    assert_eq!(told("house")["hosts"].as_array().unwrap().len(), 4);
    assert!(project.run("explain scene.json house/study").ok().out.contains("wanted 8, placed 8"));
    project.run("explain scene.json house/stduy").fails(1, "did you mean `study`?");
}

#[test]
fn stats_count_over_seeds() {
    let project = Project::new();
    let stats = project.run("stats scene.json --seeds 5 --json").json();
    let has = |list: &str, row| stats[list].as_array().unwrap().contains(&row);
    assert_eq!(stats["seeds"], 5);
    assert!(has("entries", json!({"rule": "desk", "entry": "mug", "mean": 16.0, "absent": 0.0})), "{stats}");
    assert!(has("hosts", json!({"id": "house/yard/desk", "mean": 8.0, "bare": 0.0})), "{stats}");

    project.write("mod/Rooms/Dressing/all.uldressing", &RULES.replace("COUNT = 8", "CHANCE = 0"));
    assert!(project.run("stats scene.json --seeds 2").ok().out.contains("0.00  100.0%  house/yard/desk"));
}
