//! Draws small stages of boxes and reads the pixels.

use std::sync::{Arc, Mutex};

use glam::{DQuat, DVec3, Vec2, Vec3, vec2, vec3};
use setdress::{
    geometry::{Aabb, Mesh, Rect, Region},
    measure::Level,
    model::{Alpha, Image, Material, Model, Part, Texture},
    stage::{Node, Stage},
};
use setdress_preview::{Picture, Quality, View, levels_stage, render};

const RED: Vec3 = vec3(0.8, 0.02, 0.02);
const GREEN: Vec3 = vec3(0.02, 0.8, 0.02);
const BLUE: Vec3 = vec3(0.02, 0.02, 0.8);
const GREY: Vec3 = Vec3::splat(0.5);

fn paint(colour: Vec3) -> Material {
    Material { colour: colour.extend(1.0), ..Material::default() }
}

fn node(id: &str, part: Part) -> Node {
    Node::new(id.into(), "furniture", id, Arc::new(Model { parts: vec![part] }), (DVec3::ZERO, DQuat::IDENTITY))
}

fn cuboid(min: [f32; 3], max: [f32; 3], material: Material) -> Part {
    let mesh = Mesh::cuboid(Aabb { min: min.into(), max: max.into() });
    Part { positions: mesh.positions, triangles: mesh.opaque, material: Arc::new(material), ..Part::default() }
}

fn block(id: &str, min: [f32; 3], max: [f32; 3], colour: Vec3) -> Node {
    node(id, cuboid(min, max, paint(colour)))
}

/// A metre square that faces +Z.
fn poster(material: Material) -> Part {
    let corners = Rect { min: Vec2::ZERO, max: Vec2::ONE }.corners();
    Part {
        positions: corners.map(|corner| corner.extend(0.0)).into(),
        uvs: corners.map(|corner| vec2(corner.x, 1.0 - corner.y)).into(),
        triangles: vec![[0, 1, 2], [0, 2, 3]],
        material: Arc::new(material),
        ..Part::default()
    }
}

fn textured(side: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Material {
    let mut png = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_fn(side, side, |x, y| pixel(x, y).into());
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    Material {
        colour_texture: Some(Texture::new(Arc::new(Image::Bytes(png.into_inner().into())))),
        ..Material::default()
    }
}

/// Three metres square, from `x`.
fn room(id: &str, x: f32, walls: Vec3) -> Vec<Node> {
    let wall = |side: &str, min, max, outward| Node {
        outward: Some(outward),
        ..block(&format!("{id}/{side}"), min, max, walls)
    };
    let nodes = [
        block(id, [x, -0.1, 0.0], [x + 3.0, 0.0, 3.0], GREY),
        wall("back", [x, 0.0, -0.1], [x + 3.0, 2.6, 0.0], Vec3::NEG_Z),
        wall("front", [x, 0.0, 3.0], [x + 3.0, 2.6, 3.1], Vec3::Z),
        wall("left", [x - 0.1, 0.0, 0.0], [x, 2.6, 3.0], Vec3::NEG_X),
        wall("right", [x + 3.0, 0.0, 0.0], [x + 3.1, 2.6, 3.0], Vec3::X),
    ];
    nodes.map(|node| Node { kind: "building", ..node }).into()
}

fn small() -> View {
    View { size: [160, 100], quality: Quality::Draft, ..View::default() }
}

fn from(azimuth: f32, elevation: f32) -> View {
    View { azimuth: Some(azimuth), elevation: Some(elevation), ..small() }
}

fn on(id: &str) -> View {
    View { focus: Some(id.into()), ..small() }
}

fn draw(nodes: &[Node], view: &View) -> Picture {
    render(&Stage { nodes: nodes.into() }, view, &|_| ()).unwrap()
}

/// Where the picture is plainly red, green or blue.
fn spots(picture: &Picture, colour: Vec3) -> Vec<Vec2> {
    let (channel, width) = (colour.max_position(), picture.size[0]);
    let leads = |pixel: &[u8; 3]| (1..3).all(|other| pixel[channel] > pixel[(channel + other) % 3].saturating_add(60));
    let places = (0..).zip(&picture.pixels).filter(|(_, pixel)| leads(pixel));
    places.map(|(index, _)| vec2((index % width) as f32, (index / width) as f32) + 0.5).collect()
}

fn area(picture: &Picture, colour: Vec3) -> usize {
    spots(picture, colour).len()
}

fn extent(picture: &Picture, colour: Vec3) -> Rect {
    Rect::around(spots(picture, colour))
}

fn green_at(picture: &Picture, at: Vec2) -> u8 {
    picture.pixels[at.y as usize * picture.size[0] as usize + at.x as usize][1]
}

#[test]
fn any_shape_is_centred_and_fills_the_picture() {
    for max in [[25.0, 1.0, 4.0], [0.01, 0.03, 0.01], [1.0; 3], [900.0, 20.0, 900.0]] {
        let seen = extent(&draw(&[block("it", [0.0; 3], max, RED)], &small()), RED);
        let fill = (seen.size() / vec2(160.0, 100.0)).max_element();
        assert!((0.88..0.96).contains(&fill), "{max:?} fills {fill}");
        assert!(seen.centre().distance(vec2(80.0, 50.0)) < 2.0, "{max:?} is at {seen:?}");
    }
}

#[test]
fn zoom_scales_the_subject() {
    let height = |zoom| extent(&draw(&[block("it", [0.0; 3], [1.0; 3], RED)], &View { zoom, ..small() }), RED).size().y;
    assert!((height(1.0) - 2.0 * height(0.5)).abs() <= 4.0);
}

#[test]
fn near_walls_are_cut_from_any_side() {
    let mut nodes = room("house/hall", 0.0, GREY);
    nodes.push(block("house/hall/chest", [1.0, 0.0, 1.0], [2.0, 0.5, 2.0], RED));
    let closed: Vec<_> = nodes.iter().map(|node| Node { outward: None, ..node.clone() }).collect();
    for azimuth in [0.0, 30.0, 120.0, 180.0, -70.0] {
        assert!(area(&draw(&nodes, &from(azimuth, 20.0)), RED) > 200, "{azimuth}");
        assert_eq!(area(&draw(&closed, &from(azimuth, 20.0)), RED), 0, "{azimuth}");
    }
}

#[test]
fn a_cut_wall_keeps_its_skirting_and_has_a_top() {
    let skirting = cuboid([0.0; 3], [2.0, 0.4, 0.2], paint(RED));
    let parts = vec![skirting, cuboid([0.0, 0.4, 0.0], [2.0, 2.6, 0.2], paint(BLUE))];
    let wall =
        [Node { outward: Some(Vec3::Z), model: Arc::new(Model { parts }), ..node("hall/wall", Part::default()) }];
    let level = draw(&wall, &from(0.0, 0.0));
    assert!(area(&level, RED) > 2000 && area(&level, BLUE) == 0);
    assert!(area(&draw(&wall, &from(0.0, 60.0)), BLUE) > 1000);
}

#[test]
fn what_hangs_on_a_wall_goes_with_it() {
    let mut nodes = room("house/hall", 0.0, GREY);
    nodes.push(block("house/hall/picture", [1.0, 1.2, 2.95], [2.0, 2.0, 3.0], RED));
    nodes.push(block("house/hall/shelf", [0.2, 1.0, 2.7], [0.9, 1.05, 3.0], RED));
    assert_eq!(area(&draw(&nodes, &from(20.0, 30.0)), RED), 0);
    assert!(area(&draw(&nodes, &from(200.0, 30.0)), RED) > 100);
}

#[test]
fn a_wall_between_rooms_hides_neither() {
    let mut nodes = [room("house/a", 0.0, GREY), room("house/b", 3.2, GREY)].concat();
    nodes.push(block("house/a/chest", [2.4, 0.0, 0.5], [2.9, 0.6, 1.5], RED));
    assert!(area(&draw(&nodes, &from(60.0, 30.0)), RED) > 40);
}

#[test]
fn focus_keeps_what_is_carried_and_drops_what_is_in_the_way() {
    let mut nodes = [room("house/a", 0.0, GREY), room("house/a2", 3.2, BLUE)].concat();
    nodes.push(block("house/a/desk", [1.0, 0.0, 0.2], [2.0, 0.7, 0.8], GREY));
    nodes.push(Node { on: Some("house/a/desk".into()), ..block("tray", [1.2, 0.7, 0.3], [1.8, 0.75, 0.7], GREY) });
    nodes.push(Node { on: Some("tray".into()), ..block("vase", [1.4, 0.75, 0.4], [1.6, 1.6, 0.6], RED) });
    nodes.push(block("house/a/wardrobe", [1.0, 0.0, 1.4], [2.9, 2.4, 2.0], GREEN));
    let desk = draw(&nodes, &on("house/a/desk"));
    assert!(area(&desk, RED) > 300 && extent(&desk, RED).min.y > 2.0, "the vase is in the frame");
    assert_eq!(area(&desk, GREEN) + area(&desk, BLUE), 0);
    let room = draw(&nodes, &on("house/a"));
    assert!(area(&room, GREEN) > 300);
    assert_eq!(area(&room, BLUE), 0);
}

#[test]
fn a_host_is_seen_from_its_front() {
    let parts = vec![cuboid([0.0; 3], [1.0; 3], paint(GREY)), cuboid([0.1, 0.1, 1.0], [0.9, 0.9, 1.01], paint(RED))];
    let host = Node { model: Arc::new(Model { parts }), ..node("host", Part::default()) };
    let turned = Node { rotation: DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0), ..host.clone() };
    for host in [turned, Node { scale: vec3(1.0, 1.0, -1.0), ..host }].map(|host| [host]) {
        assert!(area(&draw(&host, &on("host")), RED) > 1000);
        assert_eq!(area(&draw(&host, &small()), RED), 0);
    }
}

#[test]
fn mistakes_are_named() {
    let stage = Stage { nodes: vec![block("house/study/desk", [0.0; 3], [1.0; 3], RED)] };
    for (view, expected) in [
        (on("house/stuyd"), "did you mean `house/study`"),
        (on("desk"), "did you mean `house/study/desk`"),
        (View { size: [0, 100], ..small() }, "0x100"),
        (View { size: [100, u32::MAX], ..small() }, "8192"),
        (View { zoom: f32::NAN, ..small() }, "zoom"),
        (from(0.0, 91.0), "elevation"),
    ] {
        let message = render(&stage, &view, &|_| ()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_shadow_falls_away_from_the_key_light() {
    let post = block("post", [-0.3, 0.0, -0.3], [0.3, 1.5, 0.3], RED);
    let floor = block("floor", [-2.0, -0.1, -2.0], [2.0, 0.0, 2.0], GREY);
    for (nodes, zoom) in [(vec![post.clone(), floor], 1.0), (vec![post], 0.17)] {
        let picture = draw(&nodes, &View { zoom, ..from(0.0, 90.0) });
        let (lit, shaded) = (green_at(&picture, vec2(64.0, 57.0)), green_at(&picture, vec2(96.0, 43.0)));
        assert!(shaded + 30 < lit && shaded > 60, "{shaded} beside {lit}");
    }
}

#[test]
fn paper_is_evenly_lit_far_from_the_origin() {
    let nodes =
        [block("desk", [0.0; 3], [2.0, 0.7, 2.0], GREY), block("sheet", [0.2, 0.7, 0.2], [1.8, 0.7002, 1.8], GREEN)];
    let far = nodes.clone().map(|node| Node { position: DVec3::splat(10_000.3), ..node });
    let picture = draw(&far, &from(0.0, 80.0));
    let middle = (0..1600).map(|index| green_at(&picture, vec2((60 + index % 40) as f32, (25 + index / 40) as f32)));
    assert!(middle.clone().max().unwrap() - middle.min().unwrap() <= 2);
    assert!(area(&picture, GREEN) > 3000);
    assert_eq!(picture, draw(&nodes, &from(0.0, 80.0)));
}

#[test]
fn mirrors_stretches_and_flipped_faces_look_the_same() {
    let plain = node("it", Part { normals: vec![Vec3::Z; 4], ..poster(paint(RED)) });
    let mut part = Part { normals: vec![Vec3::NEG_Z; 4], ..poster(paint(RED)) };
    part.triangles[0].reverse();
    part.positions.iter_mut().for_each(|position| *position /= vec3(-4.0, 0.5, 2.0));
    let odd = Node { scale: vec3(-4.0, 0.5, 2.0), ..node("it", part) };
    let [plain, odd] = [plain, odd].map(|node| draw(&[node], &small()).pixels.into_flattened());
    assert!(plain.iter().zip(odd).all(|(a, b)| a.abs_diff(b) <= 2));
}

#[test]
fn textures_are_upright_and_masks_cut_holes() {
    let quarters = |x, y| if y < 16 { [230, 20, 20, 255] } else { [20, 20, 230, if x < 16 { 255 } else { 0 }] };
    let material = Material { alpha: Alpha::Mask(0.5), ..textured(32, quarters) };
    let picture = draw(&[node("it", poster(material))], &from(0.0, 0.0));
    let (red, blue) = (extent(&picture, RED), extent(&picture, BLUE));
    assert!(red.max.y < blue.min.y && red.size().x > 85.0);
    assert!(blue.max.x < 81.0 && blue.size().x > 40.0);
}

#[test]
fn fine_patterns_are_averaged() {
    let checks = textured(1024, |x, y| if (x / 2 + y / 2) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    let picture = draw(&[node("it", poster(checks))], &from(0.0, 0.0));
    let row = (50..110).map(|x| green_at(&picture, vec2(x as f32, 30.0)));
    assert!(row.clone().max().unwrap() - row.min().unwrap() <= 3);
}

#[test]
fn vertex_colours_show_and_an_unreadable_texture_warns() {
    let colour_texture = Some(Texture::new(Arc::new(Image::Bytes([1, 2, 3].into()))));
    let material = Material { name: "oak".into(), colour_texture, ..Material::default() };
    let picture = draw(&[node("it", Part { colours: vec![GREEN.extend(1.0); 4], ..poster(material) })], &small());
    assert!(area(&picture, GREEN) > 3000);
    assert!(picture.warnings[0].message.contains("`oak`"));
}

#[test]
fn glass_shows_both_itself_and_what_is_behind() {
    let jar = block("jar", [0.3, 0.0, 0.3], [0.7, 0.6, 0.7], RED);
    let blended = Material { colour: Vec3::ONE.extend(0.3), alpha: Alpha::Blend, ..Material::default() };
    for material in [blended, Material { transmission: 1.0, roughness: 0.0, ..Material::default() }] {
        let picture = draw(&[jar.clone(), node("case", cuboid([0.0; 3], [1.0; 3], material))], &small());
        assert!(area(&picture, RED) > 500);
        assert!(green_at(&picture, extent(&picture, RED).centre()) > 70, "the jar alone has next to no green");
    }
}

#[test]
fn thread_count_changes_nothing() {
    let mut nodes = room("house/hall", 0.0, BLUE);
    nodes.push(block("house/hall/chest", [1.0, 0.0, 1.0], [2.0, 0.5, 2.0], RED));
    let png = |threads| {
        let (pool, mut png) = (rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(), Vec::new());
        pool.install(|| draw(&nodes, &small())).write_png(&mut png).unwrap();
        png
    };
    assert_eq!(png(1), png(4));
    assert_eq!(image::load_from_memory(&png(1)).unwrap().as_bytes(), draw(&nodes, &small()).pixels.as_flattened());
}

#[test]
fn an_empty_stage_is_a_backdrop_and_progress_rises_to_one() {
    let shares = Mutex::new(Vec::new());
    let view = View { size: [1100, 500], ..small() };
    let picture = render(&Stage::default(), &view, &|share| shares.lock().unwrap().push(share)).unwrap();
    assert_eq!(picture.pixels.len(), 1100 * 500);
    assert!(picture.pixels.as_flattened().iter().all(|channel| (150..230).contains(channel)));
    let shares = shares.into_inner().unwrap();
    assert!(shares.is_sorted() && shares.last() == Some(&1.0));
}

#[test]
fn nodes_with_nothing_to_show_are_skipped() {
    let sound = block("it", [0.0; 3], [1.0; 3], RED);
    let nodes = [
        Node { position: DVec3::NAN, ..sound.clone() },
        sound.clone(),
        Node { scale: Vec3::ZERO, ..sound.clone() },
        node("bare", Part::default()),
        node("torn", Part { triangles: vec![[0, 1, 9], [0, 0, 1]], ..poster(paint(BLUE)) }),
    ];
    assert_eq!(draw(&nodes, &small()), draw(&[sound], &small()));
}

#[test]
fn thousands_of_nodes_in_one_place_are_drawn() {
    let nodes = vec![node("it", poster(paint(RED))); 20_000];
    assert!(area(&draw(&nodes, &View { size: [16, 16], zoom: 0.2, ..small() }), RED) > 0);
}

#[test]
fn faces_that_are_back_to_back_each_show_their_own_side() {
    let back = Part { triangles: vec![[3, 1, 0], [3, 2, 1]], ..poster(paint(BLUE)) };
    let sign =
        [Node { model: Arc::new(Model { parts: vec![poster(paint(RED)), back] }), ..node("it", Part::default()) }];
    for (azimuth, shown, hidden) in [(25.0, RED, BLUE), (205.0, BLUE, RED)] {
        let picture = draw(&sign, &from(azimuth, 20.0));
        assert!(area(&picture, shown) > 3000 && area(&picture, hidden) == 0);
    }
}

#[test]
fn levels_are_tinted_round_holes_and_through_doors() {
    let square = |half: f32| Rect::centred(Vec2::ONE, Vec2::splat(half)).corners().to_vec();
    let ringed = Region { rings: vec![square(0.2), square(0.9), square(0.5).into_iter().rev().collect()] };
    let top = Level { y: 2.0, region: ringed, headroom: None, ceilings: Vec::new(), enclosed: false, main: true };
    let inside = Level { y: 0.5, region: Region::polygon(square(0.9)), enclosed: true, main: false, ..top.clone() };
    let cupboard = block("cupboard", [0.0; 3], [1.0; 3], GREY).model;
    let stage = levels_stage(cupboard, 2.0, &[inside, top.clone()]);
    let patch = stage.nodes[1].model.parts[1].clone();
    let triangles = Model { parts: vec![patch] }.mesh();
    let upward: f32 = triangles.triangles().map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
    assert!((upward - top.region.area()).abs() < 1e-4);
    let picture = draw(&stage.nodes, &small());
    assert!(area(&picture, GREEN) > 300 && area(&picture, BLUE) > 300);
}

#[test]
fn a_shell_hides_its_rooms_unless_one_is_the_focus() {
    let mut nodes = room("house/hall", 0.0, BLUE);
    nodes.push(block("house/hall/desk", [1.0, 0.0, 1.0], [2.0, 1.0, 2.0], RED));
    nodes.push(Node { kind: "building", ..block("house", [0.0; 3], [3.0, 2.0, 3.0], GREEN) });
    for view in [small(), on("house")] {
        let outside = draw(&nodes, &view);
        assert!(area(&outside, GREEN) > 1000 && area(&outside, RED) + area(&outside, BLUE) == 0);
    }
    let inside = draw(&nodes, &on("house/hall"));
    assert!(area(&inside, RED) > 100 && area(&inside, GREEN) == 0);
}

#[test]
fn an_eye_sees_what_it_looks_at_under_a_sky() {
    let house =
        |id, x: f32, colour| Node { kind: "building", ..block(id, [x, 0.0, -1.0], [x + 2.0, 3.0, 1.0], colour) };
    let nodes = [house("east", 9.0, RED), house("west", -11.0, GREEN)];
    let view = View { eye: Some([0.0, 1.5, 0.0]), look_at: Some([9.0, 1.5, 0.0]), ..small() };
    let picture = draw(&nodes, &view);
    assert!(extent(&picture, RED).centre().abs_diff_eq(vec2(80.0, 50.0), 1.0) && area(&picture, GREEN) == 0);
    let [red, _, blue] = picture.pixels[0];
    assert!(blue > red + 40);
    assert!(View { eye: None, ..view.clone() }.check().is_err());
    assert!(View { eye: Some([f64::NAN; 3]), ..view }.check().is_err());
}

#[test]
fn light_shows_through_a_leaf() {
    // It faces the camera and leans over it, so the key light is behind it.
    let brightness = |kind| {
        let leaf = node("leaf", poster(Material { double_sided: true, ..paint(GREEN) }));
        let picture = draw(&[Node { kind, rotation: DQuat::from_xyzw(0.6, 0.0, 0.0, 0.8), ..leaf }], &from(0.0, -50.0));
        picture.pixels[50 * 160 + 80][1]
    };
    assert!(brightness("ivy") > brightness("prop") + 20);
}
