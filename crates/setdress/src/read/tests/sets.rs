use glam::{Mat3, Vec3};
use setdress_core::{
    Severity::{Error, Warning},
    content::Front,
};

use super::*;

const PATH: &str = "Sets/test.json";

#[test]
fn every_field_is_read() {
    let text = r#"{"$schema": "s", "Format": 1, "imported": {"a": [1]}, "scale": 2, "pieces": [ // Two of them.
        {"name": "A", "size": [1, 1, 1], "surface": 2, "tags": "one", "legacy": null},
        {"NAME": "B\\C", "size": [1, 2, 1], "scale": [1, 0.5, -1], "front": "-X", "handheld": true, "wall_hung": true,
         "legacy": true, "levels": [{"height": 0.5, "headroom": 0.25, "outline": [[0, 0], [0.5, 0], [0, 0.5]]}],},
    ]}"#;
    let set = clean(PATH, text).sets.remove(0);
    let [a, b] = &set.pieces[..] else { panic!() };
    assert_eq!((set.name.as_str(), a.scale, &a.tags[..]), ("test", Vec3::splat(2.0), &["one".into()][..]));
    assert_eq!((a.levels.as_ref().unwrap()[0].height, a.legacy), (2.0, false));
    assert_eq!((b.name.as_str(), b.scale, b.front), ("B/C", Vec3::new(1.0, 0.5, -1.0), Front::NegX));
    assert!(b.handheld && b.wall_hung && b.legacy);
    let level = &b.levels.as_ref().unwrap()[0];
    assert_eq!((level.headroom, level.outline.as_ref().unwrap().len()), (Some(0.25), 3));
    assert_eq!(b.origin.to_string(), "mod/Sets/test.json:3:9");
}

#[test]
fn a_box_keeps_its_size_and_opens_up_for_lower_levels() {
    let text = r#"{"scale": 2, "pieces": [{"name": "Solid", "size": [1, 1, 0.5], "surface": 2},
        {"name": "Open", "size": [1, 1, 0.5], "levels": [{"height": 0.5}, {"height": 1.5}]}]}"#;
    let set = clean(PATH, text).sets.remove(0);
    let meshes = set.pieces.iter().map(|piece| piece.mesh.load().unwrap().mapped(Mat3::from_diagonal(piece.scale)));
    let [solid, open] = &meshes.collect::<Vec<_>>()[..] else { panic!() };
    for mesh in [solid, open] {
        assert_eq!((mesh.bounds().min, mesh.bounds().max), (Vec3::new(-1.0, 0.0, -0.5), Vec3::new(1.0, 2.0, 0.5)));
    }
    assert_eq!(solid.opaque.len(), 12);
    // Whatever is wider than a post lies just under a level.
    let wide = open.triangles().filter(|[a, b, c]| (a.x - b.x).abs().max((a.x - c.x).abs()) > 0.006);
    let heights: Vec<_> = wide.flatten().map(|corner| corner.y).collect();
    assert!(heights.contains(&0.5) && heights.contains(&1.5));
    assert!(heights.iter().all(|y| (0.498..=0.5).contains(y) || (1.498..=1.5).contains(y)));
}

#[test]
fn bad_sets_are_refused_by_name() {
    let cases = [
        (r#"{"pieces": 3, "format": §2}"#, "`format` 2 is newer"),
        (r#"§{"scale": 1}"#, "this set needs `pieces`"),
        (r#"§[]"#, "the file should be an object"),
        ("§", "the file is empty"),
        (r#"{"pieces": §[ "#, "never closed"),
        (r#"{"pieces": []} §x"#, "expected the end of the file"),
        (r#"{"pieces": [] §"scale": 1}"#, "expected `,` or `}`"),
        (r#"{"scale": 1, §"Scale": 2, "pieces": []}"#, "gives `scale` twice"),
        (r#"{"scale": §0, "pieces": []}"#, "`scale` should be from"),
        (r#"{"scale": §NaN, "pieces": []}"#, "a finite number"),
        (r#"{"scale": §1e999, "pieces": []}"#, "a finite number"),
        (r#"{"scale": §"2", "pieces": []}"#, "should be a number, but is the text \"2\""),
        (r#"{"pieces": [§{"name": "A"}]}"#, "needs `mesh` or `size`"),
        (r#"{"pieces": [{"name": "A", "size": §[1, 1]}]}"#, "but has 2"),
        (r#"{"pieces": [{"name": "A", "size": §[1, 1, 1, 1]}]}"#, "should have 3 values"),
        (r#"{"pieces": [{"name": "A", "size": [1, 1, 1], "front": §"+y"}]}"#, "`front` cannot be"),
        (r#"{"pieces": [§{"name": "A", "size": [1, 1, 1], "surface": 75}]}"#, "has a level at 75"),
        (r#"{"pieces": [{"name": "é", "size": [1, 1, 1]}, §{"name": "É", "size": [1, 1, 1]}]}"#, "duplicate"),
        (r#"{"pieces": [{"name": "A", "mesh": §"a/../../b.glb"}]}"#, "leads out of the mod"),
        (r#"{"pieces": [{"name": "A", "mesh": §"C:\\b.glb"}]}"#, "leads out of the mod"),
        (r#"{"pieces": [{"name": "A", "mesh": §"models\table.glb"}]}"#, "write `/` in a path"),
        (r#"{"pieces": [{"name": "A", "mesh": "models§\desk.glb"}]}"#, "write `/` in a path"),
    ];
    check(Error, &cases, |text| problems_of(PATH, text));
    check(Warning, &[(r#"{§"scael": 2, "pieces": []}"#, "did you mean `scale`")], |text| problems_of(PATH, text));
    let deep = problems_of(PATH, &format!(r#"{{"imported": {}"#, "[".repeat(100_000)));
    assert!(deep[0].message.contains("nests more than"));
}
