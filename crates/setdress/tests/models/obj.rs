use setdress::{
    glam::{Vec2, Vec3, Vec4},
    model::{Alpha, Model},
};

use crate::{Folder, PNG, TRIANGLE_OBJ, area, assert_refused, facing};

fn load(text: impl AsRef<[u8]>) -> Model {
    Folder::new().load("model.obj", text).unwrap().0
}

#[test]
fn concave_faces_keep_their_shape_and_side() {
    let ell = [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]];
    let dart = [[0, 0], [3, 0], [1, 1], [0, 3]];
    for outline in [&ell[..], &dart] {
        let points: String = outline.iter().map(|[x, z]| format!("v {x} 0 {z}\n")).collect();
        for start in 0..outline.len() {
            let mut corners: Vec<_> = (1..=outline.len()).map(|corner| corner.to_string()).collect();
            corners.rotate_left(start);
            for side in [-3.0, 3.0] {
                let model = load(format!("{points}f {}", corners.join(" ")));
                assert_eq!((area(&model), facing(&model)), (3.0, Vec3::Y * side));
                corners.reverse();
            }
        }
    }
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let variants: [&[u8]; 6] = [
        b"\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n",
        b"# caf\xe9 in C:\\models\\\nv 0 0 0\nv 1 0 0 # east\n\tv\t0  1e0 0 1\nf -3 -2 -1",
        b"# old\rv 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3\r",
        b"v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2\nf 2 1\nf 1 \\\r\n 2 3",
        b"f 1 2 3\nv 0 0 0\nv 1 0 0\nv 0 1 0",
        b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1/1/1 2/2/2 3//",
    ];
    for text in variants {
        assert_eq!(Folder::new().load("MODEL.OBJ", text).unwrap().0.mesh(), load(TRIANGLE_OBJ).mesh());
    }
}

#[test]
fn materials_give_colour_glass_and_textures() {
    let folder = Folder::new();
    folder.put("Maps/Old Oak.png", PNG);
    let library = "newmtl red paint\nKd 1 0 0\nTr 1\nnewmtl a\nd 0.5\nnewmtl b\nTr 0.25\nnewmtl oak\n\
                   map_Kd -s 2 4 1 -o 0.25 0 -clamp on maps\\old oak.PNG\nKd 0.5\nnewmtl lost\nKd 0.5\nmap_Kd lost.png";
    folder.put("My Desk.mtl", library);
    let faces = ["red paint", "a", "b", "oak", "lost"].map(|name| format!("usemtl {name}\nf 1/1 2/1 3/1\n")).concat();
    let text = format!("mtllib my desk.MTL\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.125\n{faces}");
    let (model, warnings) = folder.load("desk.obj", text).unwrap();
    let [red, dissolved, clear, oak, lost] = &model.parts[..] else { panic!("{model:?}") };
    assert_eq!((red.material.colour, red.material.alpha), (Vec4::new(1.0, 0.0, 0.0, 1.0), Alpha::Opaque));
    assert_eq!((dissolved.material.colour.w, clear.material.colour.w, model.mesh().glass.len()), (0.5, 0.75, 2));
    assert_eq!((oak.material.colour.x, lost.material.colour.x), (1.0, 0.5));
    let texture = oak.material.colour_texture.as_ref().unwrap();
    assert_eq!((texture.locate(oak.uvs[0]), &*texture.image.bytes().unwrap()), (Vec2::new(0.75, 0.5), PNG));
    assert!(matches!(&warnings[..], [warning] if warning.to_string().contains("`lost.png` is missing")));
}

#[test]
fn a_missing_library_is_one_warning() {
    let (model, warnings) = Folder::new().load("a.obj", format!("mtllib a.mtl\nusemtl oak\n{TRIANGLE_OBJ}")).unwrap();
    assert_eq!((area(&model), warnings.len()), (0.5, 1));
}

#[test]
fn smoothing_rounds_gentle_bends_and_keeps_edges() {
    let normals_at_origin = |rise: f32| {
        let model = load(format!("v 0 0 0\nv 0 0 1\nv 1 0 0\nv -1 {rise} 0\ns 1\nf 1 2 3\nf 2 1 4"));
        model.parts[0].positions.iter().filter(|position| **position == Vec3::ZERO).count()
    };
    assert_eq!((normals_at_origin(0.2), normals_at_origin(5.0)), (1, 2));
}

#[test]
fn faults_are_named_with_their_line() {
    let long = format!("f{}", " 1".repeat(5000));
    let faults = [
        ("f 1 2 4", "only 3"),
        ("f 1 2 -4", "`-4`"),
        ("f 0 1 2", "`0`"),
        ("f 1 2 99999999999", "does not name a vertex"),
        ("f 1 2", "cut short"),
        ("v 1 2", "cut short"),
        ("v 1 nan 2", "not a finite number"),
        ("v 1 1e99 2", "not a finite number"),
        ("v 1,5 0 2", "`1,5`"),
        ("mtllib ../outside.mtl", "`../outside.mtl` leads out"),
        (&long, "limit"),
    ];
    for (line, cause) in faults {
        assert_refused(Folder::new().load("a.obj", format!("{TRIANGLE_OBJ}{line}")), &["a.obj:5:", cause]);
    }
    assert_refused(Folder::new().load("a.obj", "v 0 0 0"), &["a.obj", "no triangles"]);
    assert_refused(Folder::new().load("a.fbx", TRIANGLE_OBJ), &["a.fbx", "glTF"]);
}

#[test]
fn a_texture_outside_is_refused_only_within_a_root() {
    let folder = Folder::new();
    folder.put("../oak.png", PNG);
    folder.put("a.mtl", "newmtl oak\nmap_Kd ..\\oak.png");
    let path = folder.put("a.obj", format!("mtllib a.mtl\nusemtl oak\n{TRIANGLE_OBJ}"));
    assert_refused(Model::load_within(&path, &folder.root()), &["a.mtl:2:", "oak.png", "leads out"]);
    assert!(Model::load(&path).unwrap().0.parts[0].material.colour_texture.is_some());
}

#[test]
fn a_texture_on_the_authors_drive_is_looked_for_beside_the_model() {
    let folder = Folder::new();
    folder.put("a.mtl", "newmtl oak\nmap_Kd F:\\my textures\\oak.png");
    let load = || folder.load("a.obj", format!("mtllib a.mtl\nusemtl oak\n{TRIANGLE_OBJ}")).unwrap();
    assert!(load().1[0].message.contains("`F:\\my textures\\oak.png` is missing"));
    folder.put("oak.png", PNG);
    assert!(load().0.parts[0].material.colour_texture.is_some());
}

#[test]
fn each_limit_of_a_model_is_named() {
    let lines = |count: usize, line: &str| {
        (0..count).map(|index| line.replace('§', &index.to_string()) + "\n").collect::<String>()
    };
    let folder = Folder::new();
    folder.put("a.mtl", lines(100_001, "newmtl m§"));
    for (text, words) in [
        ("mtllib a.mtl\n".to_owned(), "100000 materials"),
        (lines(10_001, "mtllib lost§.mtl"), "10000 references"),
        (format!("mtllib {}.mtl\n", "x".repeat(1024)), "1024 bytes"),
    ] {
        assert_refused(folder.load("a.obj", text + crate::TRIANGLE_OBJ), &[words]);
    }
}
