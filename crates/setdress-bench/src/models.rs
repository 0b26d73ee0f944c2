//! A mod of OBJ and glTF models, with a scene that uses them. Its hash is pinned for every target and binding.

use setdress::{geometry::Turn, glam::Vec3};

/// Corners as [x, z], and the heights of its bottom and top.
type Prism = (Vec<[f64; 2]>, [f64; 2]);

/// The scene's text.
pub const SCENE: &str = include_str!("../models/scene.json");

/// Each path in the mod with its contents. They are compiled in, since wasm32 has no files.
pub fn files() -> Vec<(String, Vec<u8>)> {
    let files = [
        ("scene.json", SCENE),
        ("Sets/models.json", include_str!("../models/Sets/models.json")),
        ("Models/bookcase.gltf", include_str!("../models/Models/bookcase.gltf")),
        ("Models/desk.mtl", include_str!("../models/Models/desk.mtl")),
        ("Models/desk.obj", &desk()),
        ("Models/table.obj", &table()),
    ];
    files.map(|(path, text)| (path.into(), text.into())).into()
}

fn desk() -> String {
    let top = [[-90, -40], [90, -40], [90, 90], [30, 90], [30, 55], [15, 40], [-90, 40]];
    let prism = |corners: &[[i32; 2]], heights| (corners.iter().map(|it| it.map(f64::from)).collect(), heights);
    let panel = |[left, right]: [i32; 2], [back, front]: [i32; 2]| {
        prism(&[[left, back], [right, back], [right, front], [left, front]], [0.0, 72.0])
    };
    let panels = [panel([-88, -85], [-36, 36]), panel([85, 88], [-36, 20]), panel([34, 86], [85, 88])];
    let head = "# A corner desk in centimetres: a concave top on three panels.\nmtllib desk.mtl\nusemtl oak\n";
    obj(head, [prism(&top, [72.0, 75.0])].into_iter().chain(panels))
}

fn table() -> String {
    let ring = |sides: u8, radius: f64| {
        let corner = |side: u8| {
            let way = Turn::degrees(-360.0 * f32::from(side) / f32::from(sides)) * Vec3::X;
            // To a tenth of a millimetre, and never minus zero.
            [way.x, way.z].map(|part| (f64::from(part) * radius * 1e4).round() / 1e4 + 0.0)
        };
        (0..sides).map(corner).collect()
    };
    obj("# A round table in metres.\n", [(ring(16, 0.55), [0.71, 0.74]), (ring(6, 0.07), [0.0, 0.71])])
}

fn obj(head: &str, prisms: impl IntoIterator<Item = Prism>) -> String {
    let face = |corners: Vec<usize>| format!("f {}\n", Vec::from_iter(corners.iter().map(usize::to_string)).join(" "));
    let (mut text, mut low) = (head.to_owned(), 1);
    for (corners, heights) in prisms {
        let (count, high) = (corners.len(), low + corners.len());
        for y in heights {
            text.extend(corners.iter().map(|[x, z]| format!("v {x} {y} {z}\n")));
        }
        text.extend([face((low..high).collect()), face((high..high + count).rev().collect())]);
        for (this, next) in (0..count).map(|side| (side, (side + 1) % count)) {
            text += &face(vec![low + this, high + this, high + next, low + next]);
        }
        low = high + count;
    }
    text
}
