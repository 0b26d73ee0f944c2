//! Generated files: scenes, mods, models and saves. The last folder of each name stays in `target/tmp`, for profiling.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_json::{Value, json};
use setdress::{
    Assets, Dresser, SceneFile,
    content::{SiteKind, Statement},
    glam::{DQuat, DVec3, Vec3, vec3},
    glb,
    model::{Model, Part},
    place::Rng,
    read::Mods,
    save_file,
    scene::{Building, Scene},
    scene_file::scene_to_json,
    stage::{Node, Stage},
};
use setdress_bench::{Rules, library, rooms};

use crate::saves::played;

const RULES_PER_FILE: usize = 20;
/// The kit's pieces that stand for a game's own models: four hosts, and props.
const HOSTS: [&str; 4] = ["Desk/Hutch", "Table/Round", "Counter/Kitchen/Sink", "Storage/Bookcase/Oak"];
pub const USED_PIECES: usize = 20;

/// A folder of inputs, as a driver takes it.
pub struct Folder(pub PathBuf);

impl Folder {
    /// An empty scene.
    pub fn new(name: &str) -> Self {
        let folder = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("inputs").join(name));
        _ = fs::remove_dir_all(&folder.0);
        folder.scene(&Scene::default())
    }

    pub fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, contents)).unwrap();
        self
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    pub fn scene(self, scene: &Scene) -> Self {
        self.file("scene.json", scene_to_json(scene))
    }

    /// Rooms, with an edit and an id for the first one's desk.
    pub fn rooms(self, count: usize, seed: u64) -> Self {
        let edit = json!({"op": "move", "id": "house0/room0/desk", "at": [1.4, 0, 1.6], "yaw": 20});
        self.scene(&rooms(count, seed)).file("edit.json", edit.to_string()).file("id.txt", "house0/room0/desk")
    }

    /// Rooms, and a save that changes each.
    pub fn played(self, count: usize, seed: u64) -> Self {
        let save = played(&mut Dresser::new(library(Rules::Shipped), rooms(count, seed)).unwrap());
        self.rooms(count, seed).file("save.json", save_file::to_text(&save))
    }

    /// Copies of the built-in grocer's, each stocked in its own way.
    pub fn shops(self, count: usize, seed: u64) -> Self {
        let (name, text) = setdress_kit::demos().find(|(name, _)| *name == "grocer").unwrap();
        let grocer = SceneFile::parse(name, text).unwrap().scene.buildings.remove(0);
        let copy = |index: usize| {
            let mut shop = Building { id: format!("shop{index}").into(), seed: None, ..grocer.clone() };
            shop.pose.at = DVec3::new((index % 32) as f64, 0.0, (index / 32) as f64) * 10.0;
            shop
        };
        self.scene(&Scene { seed, buildings: (0..count).map(copy).collect(), ..Scene::default() })
    }

    /// A mod that switches every built-in plant off.
    pub fn barren(self) -> Self {
        let builtin = Mods::load(true, &[]).unwrap().content.remove(0);
        let general = builtin.dressings.iter().filter(|file| file.venues.is_empty() && file.grammars.is_empty());
        let off = general.flat_map(|file| &file.statements).filter_map(|statement| match statement {
            Statement::Define(rule) if matches!(rule.site, SiteKind::Growth(_)) => {
                Some(format!("{{ ID = '{}', OFF = true }}", rule.id))
            }
            _ => None,
        });
        self.dressing("barren", "", &Vec::from_iter(off))
    }

    /// A mod's set of boxes, and a rule that puts any of them on desks.
    pub fn pieces(self, count: usize, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let piece = |index: usize| {
            let size = [0; 3].map(|_| f64::from(rng.between(50.0, 200.0).round()) / 1000.0);
            json!({"name": format!("Parcel/Kind{}/Size{index}", index / 10), "size": size, "tags": ["card"]})
        };
        let rule = "{ ID = 'parcels', ON = 'Desk', COUNT = 5, PROPS = { { LEAD = 'Parcel' } } }";
        self.set((0..count).map(piece).collect()).dressing("parcels", "", &[rule.into()])
    }

    /// A mod's rules for the kit, with a venue for each file, and a room of each venue.
    pub fn rules(mut self, count: usize, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut rule = |index: usize| {
            let on = rng.choice(["Desk", "Table", "Counter", "Storage"]).unwrap();
            let entries = ["Mug", "Bowl", "Jar", "Pen", "Tin"]
                .map(|name| format!("{{ LEAD = 'Product/{name}', WEIGHT = {}, MAX = 2 }}", rng.u32(1..9)));
            format!("{{ ID = 'rule{index}', ON = '{on}', COUNT = {{ 2, 6 }}, PROPS = {{ {} }} }}", entries.join(", "))
        };
        let rules: Vec<_> = (0..count).map(&mut rule).collect();
        let mut scene = rooms(count.div_ceil(RULES_PER_FILE), seed);
        let rooms = scene.buildings.iter_mut().flat_map(|building| &mut building.rooms);
        for (index, (room, rules)) in rooms.zip(rules.chunks(RULES_PER_FILE)).enumerate() {
            let venue = format!("venue{index}");
            self = self.dressing(&venue, &format!("VENUES = '{venue}',"), rules);
            room.character.venue = Some(venue.into());
        }
        self.scene(&scene)
    }

    /// A mod of `count` model files, and a room that uses the first [`USED_PIECES`].
    pub fn catalog(mut self, count: usize, seed: u64) -> Self {
        let assets = Assets::load(true, &[]).unwrap();
        let hosts = HOSTS.map(|name| assets.library.piece_in("kit", name).unwrap());
        let props = assets.library.pieces().filter(|&piece| assets.library.piece(piece).handheld).step_by(7);
        let mut pieces = Vec::new();
        for (index, piece) in hosts.into_iter().chain(props).take(USED_PIECES).enumerate() {
            let kind = if index < HOSTS.len() { "Host" } else { "Prop" };
            self = self.model(&format!("mod/Models/{index}.glb"), assets.model(piece).unwrap());
            pieces.push(json!({"name": format!("{kind}/{index}"), "mesh": format!("Models/{index}.glb")}));
        }
        for index in USED_PIECES..count {
            let [original, copy] = [index % USED_PIECES, index].map(|it| self.0.join(format!("mod/Models/{it}.glb")));
            fs::hard_link(original, copy).unwrap();
            let name = format!("Spare/Kind{}/{index}", index / 10);
            pieces.push(json!({"name": name, "mesh": format!("Models/{index}.glb")}));
        }
        let host =
            |index| json!({"id": format!("host{index}"), "piece": format!("Host/{index}"), "at": [index * 3, 0, 0]});
        let room = json!({"id": "room", "furniture": Vec::from_iter((0..HOSTS.len()).map(host))});
        let scene = json!({"seed": seed, "buildings": [{"id": "house", "rooms": [room]}]});
        let rule = "{ ID = 'all', ON = 'Host', LEVEL = 'all', COUNT = 5, PROPS = { { LEAD = 'Prop' } } }";
        self.file("scene.json", scene.to_string()).set(pieces).dressing("all", "", &[rule.into()])
    }

    /// `model.glb`: shelves of ten boards, whose faces are cut into about so many triangles in all.
    pub fn shelves(self, triangles: usize, seed: u64) -> Self {
        let (mut rng, mut part) = (Rng::new(seed), Part::default());
        let (size, board) = (vec3(rng.between(0.8, 1.2), 2.0, rng.between(0.3, 0.4)), 0.02);
        let shelves = (0..7).map(|shelf| (Vec3::Y * shelf as f32 * 0.33, size.with_y(board)));
        let sides = [-board, size.x].map(|x| (Vec3::X * x, size.with_x(board)));
        for (corner, size) in shelves.chain(sides).chain([(Vec3::Z * -board, size.with_z(board))]) {
            for axis in 0..3 {
                let [out, across, up] = [0, 1, 2].map(|next| size * Vec3::AXES[(axis + next) % 3]);
                add_face(&mut part, corner + out, [across, up], triangles.div_ceil(120));
                add_face(&mut part, corner, [up, across], triangles.div_ceil(120));
            }
        }
        self.model("model.glb", Model { parts: vec![part] }.into())
    }

    fn model(self, name: &str, model: Arc<Model>) -> Self {
        let node = Node::new("model".into(), "furniture", "Model", model, (DVec3::ZERO, DQuat::IDENTITY));
        let mut bytes = Vec::new();
        glb::write(&Stage { nodes: vec![node] }, &mut bytes).unwrap();
        self.file(name, bytes)
    }

    fn set(self, pieces: Vec<Value>) -> Self {
        let lines: Vec<_> = pieces.iter().map(Value::to_string).collect();
        self.file("mod/Sets/generated.json", format!("{{\"pieces\": [\n{}\n]}}\n", lines.join(",\n")))
    }

    fn dressing(self, name: &str, fields: &str, rules: &[String]) -> Self {
        let text = format!("return {{ {fields} RULES = {{\n{}\n}} }}\n", rules.join(",\n"));
        self.file(&format!("mod/Rooms/Dressing/{name}.uldressing"), text)
    }
}

/// A rectangle, cut into `cells` that are as near to a square grid as their number allows.
fn add_face(part: &mut Part, corner: Vec3, [across, up]: [Vec3; 2], cells: usize) {
    let columns = (1..=cells.isqrt()).rfind(|&columns| cells.is_multiple_of(columns)).unwrap_or(1) as u32;
    let (rows, first) = (cells as u32 / columns, part.positions.len() as u32);
    for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
        part.positions.push(corner + across * (column as f32 / columns as f32) + up * (row as f32 / rows as f32));
        if row < rows && column < columns {
            let [below, above] = [row, row + 1].map(|row| first + row * (columns + 1) + column);
            part.triangles.extend([[below, below + 1, above + 1], [below, above + 1, above]]);
        }
    }
}
