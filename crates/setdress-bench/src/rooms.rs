//! Varied rooms, furnished at random from the kit.

use std::sync::Arc;

use setdress::{
    Library,
    content::Personality,
    geometry::Turn,
    glam::{DVec3, Vec3},
    place::Rng,
    read::{ModSource, Mods},
    scene::{Building, Character, Furniture, Pose, Room, Scene},
};

/// The side of the square that each piece or group has to itself, in metres.
const BAY: f32 = 3.0;
const ROOMS_PER_BUILDING: usize = 5;
const VENUES: [&str; 8] = ["home", "office", "police", "pub", "cafe", "grocer", "workshop", "library"];

/// Which rules dress the kit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    /// Scatter alone.
    Plain,
    /// The built-in ones.
    Shipped,
}

/// The kit, with some rules.
pub fn library(rules: Rules) -> Arc<Library> {
    kit(include_str!("plain.uldressing"), rules)
}

/// The kit's pieces, with one rule for plants and no other.
pub fn growing(rule: &str) -> Arc<Library> {
    kit(&format!("return {{ RULES = {{ {rule} }} }}"), Rules::Plain)
}

fn kit(plain: &str, rules: Rules) -> Arc<Library> {
    let plain = vec![("Rooms/Dressing/plain.uldressing".into(), plain.into())];
    let mut mods = Mods::read(&[ModSource::Builtin, ModSource::Memory { name: "plain".into(), files: plain }])
        .expect("the mods are sound");
    mods.content[usize::from(rules == Rules::Shipped)].dressings.clear();
    Arc::new(Library::new(mods.content).expect("the mods are sound"))
}

/// Rooms of three to six hosts each, at all angles. Desks and tables have chairs tucked in.
pub fn rooms(count: usize, seed: u64) -> Scene {
    let mut furnisher = Furnisher { rng: Rng::new(seed) };
    let mut rooms = (0..count).map(|index| furnisher.room(index % ROOMS_PER_BUILDING)).collect::<Vec<_>>().into_iter();
    let buildings = (0..count.div_ceil(ROOMS_PER_BUILDING)).map(|index| Building {
        id: format!("house{index}").into(),
        pose: Pose {
            at: DVec3::new((index % 64) as f64 * 60.0, 0.0, (index / 64) as f64 * 60.0),
            yaw: (index * 37 % 360) as f64,
        },
        rooms: rooms.by_ref().take(ROOMS_PER_BUILDING).collect(),
        ..Building::default()
    });
    Scene { seed, buildings: buildings.collect(), ..Scene::default() }
}

struct Furnisher {
    rng: Rng,
}

impl Furnisher {
    fn room(&mut self, index: usize) -> Room {
        let mut furniture = Vec::new();
        self.group(
            "desk",
            &["Desk/Oak", "Desk/Office", "Desk/Steel", "Desk/Hutch", "Desk/Writing"],
            1,
            0,
            &mut furniture,
        );
        for bay in 1..self.pick(&[3, 4, 5, 6]) {
            let (pieces, seats): (&[&str], _) = match self.pick(&[0, 1, 2, 3, 3]) {
                0 => (
                    &[
                        "Table/Dining/Oak",
                        "Table/Dining/Farmhouse",
                        "Table/Round",
                        "Table/Pub/Round",
                        "Table/Cafe/Square",
                    ],
                    2,
                ),
                1 => (&["Table/Coffee", "Table/Side", "Table/Bedside", "Table/Console"], 0),
                2 => (
                    &[
                        "Counter/Kitchen/Door",
                        "Counter/Kitchen/Long",
                        "Counter/Kitchen/Sink",
                        "Counter/Bar",
                        "Counter/Workbench",
                    ],
                    0,
                ),
                _ => (
                    &[
                        "Storage/Bookcase/Oak",
                        "Storage/Bookcase/Low",
                        "Storage/Shelf/Open",
                        "Storage/Shelf/Steel",
                        "Storage/Sideboard",
                    ],
                    0,
                ),
            };
            self.group(&format!("piece{bay}"), pieces, seats, bay, &mut furniture);
        }
        furniture.shrink_to_fit();
        let personality = Personality { clutter: Some(self.rng.unit()), cleanliness: Some(self.rng.unit()) };
        Room {
            id: format!("room{index}").into(),
            pose: Pose { at: DVec3::X * index as f64 * 10.0, yaw: 0.0 },
            size: Some(Vec3::new(BAY * 3.0, 2.8, BAY * 2.0)),
            character: Character { venue: Some(self.pick(&VENUES).into()), grammar: None, personality },
            furniture,
            ..Room::default()
        }
    }

    fn group(&mut self, id: &str, pieces: &[&str], seats: usize, bay: usize, furniture: &mut Vec<Furniture>) {
        let at = Vec3::new((bay % 3) as f32 + 0.5, 0.0, (bay / 3) as f32 + 0.5) * BAY;
        let yaw = if self.pick(&[true, false]) {
            self.pick(&[0.0, 90.0, 180.0, 270.0])
        } else {
            self.rng.between(0.0, 360.0).round()
        };
        let group = (seats > 0).then(|| id.into());
        furniture.push(Furniture {
            group: group.clone(),
            ..Furniture::new(id, self.pick(pieces), at.as_dvec3(), yaw.into())
        });
        for seat in 0..seats {
            let side = yaw + 180.0 * seat as f32;
            let at = at + Turn::degrees(side) * Vec3::Z * self.rng.between(0.5, 0.75);
            let piece = self.pick(&["Seat/Chair/Oak", "Seat/Chair/Cafe", "Seat/Office/Black"]);
            furniture.push(Furniture {
                group: group.clone(),
                ..Furniture::new(format!("{id}-chair{seat}"), piece, at.as_dvec3(), (side + 180.0).into())
            });
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.rng.unit() * choices.len() as f32) as usize]
    }
}
