//! Follows `docs/tutorial.md` as a reader would.

use super::*;

const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");

/// A block that stands in for one of the reader's models, in centimetres and with its pivot at the bottom centre.
fn model(path: &str) -> String {
    let sizes = [("desk", [140.0, 75.0, 70.0]), ("seat", [40.0, 45.0, 40.0]), ("tome", [5.0, 26.0, 18.0])];
    let [width, height, depth] = sizes.iter().find(|(word, _)| path.contains(word)).map_or([6.0; 3], |found| found.1);
    let resized = |line: &str| match line.strip_prefix("v ") {
        Some(corner) => {
            let at: Vec<f32> = corner.split(' ').map(|number| number.parse().unwrap()).collect();
            format!("v {} {} {}\n", (at[0] - 0.5) * width, at[1] / 0.75 * height, (at[2] / 0.5 - 0.5) * depth)
        }
        None => format!("{line}\n"),
    };
    BLOCK.lines().map(resized).collect()
}

#[test]
fn the_tutorial_does_what_it_says() {
    let project = Project(TempDir::new().unwrap());
    let run = |words: &str| Run::of(&mut project.bare(words));
    let pieces = || {
        let result = run("dress abbey.json --mod my-mod --out -").json();
        let name = |placed: &Value| format!("{} {}", placed["set"], placed["piece"]).replace('"', "");
        result["placements"].as_array().unwrap().iter().map(name).collect::<Vec<_>>().join("\n")
    };

    let (mut said, mut before) = (String::new(), String::new());
    for block in TUTORIAL.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        match language.trim() {
            "tree" => text.lines().for_each(|path| project.write(path, &model(path))),
            "sh" => {
                let words = text.strip_prefix("setdress ").unwrap();
                let done = run(&format!("{words} {}", if words.contains(".png") { TINY } else { "" })).ok();
                assert_eq!(done.err, "", "{words}");
                said += &done.out;
            }
            // A file, named by the comment in its first line.
            language => {
                if language == "lua" {
                    before = pieces();
                }
                project.write(text.split_whitespace().nth(1).unwrap(), text);
            }
        }
    }

    assert!(before.contains("kit Product/Laptop"), "{before}");
    let after = pieces();
    for piece in ["kit Product/OpenBook", "abbey Product/Inkwell", "abbey Product/Tome", "kit Product/Candle"] {
        assert!(after.contains(piece) && !after.contains("Laptop"), "{after}");
    }
    for file in ["levels.png", "abbey.png", "abbey.glb", "placements.json", "desk.png"] {
        assert!(project.path(file).exists(), "{file}");
    }
    assert!(said.contains("scriptorium.uldressing") && said.ends_with("no problems\n"), "{said}");

    let rules = "my-mod/Rooms/Dressing/scriptorium.uldressing";
    project.write(rules, &project.read(rules).replace("Product/Tome", "Product/Tmoe"));
    run("check abbey.json --mod my-mod").fails(1, "`Product/Tome`");
}
