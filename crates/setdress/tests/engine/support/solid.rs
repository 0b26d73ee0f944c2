//! Results as triangles in the world, and a checker of them that shares no geometry with the placer.

use setdress::{
    Dresser, RoomView,
    content::Piece,
    glam::{DQuat, DVec3, Vec3},
};

/// How far a prop may be from what it rests on.
const REST: f64 = 0.001;
/// Lifts a prop off what it rests on, so that touching is not crossing.
const LIFT: f64 = 0.0001;

type Triangle = [DVec3; 3];

/// A placed object or a piece of furniture.
#[derive(Clone, Debug)]
pub struct Solid {
    pub id: String,
    pub on: String,
    pub piece: String,
    pub rotation: DQuat,
    pub min: DVec3,
    pub max: DVec3,
    triangles: Vec<Triangle>,
}

impl Solid {
    pub fn new(id: String, on: String, piece: &Piece, (position, rotation): (DVec3, DQuat), scale: Vec3) -> Self {
        let to_world = |corner: Vec3| position + rotation * (corner * scale).as_dvec3();
        let triangles: Vec<_> = piece.mesh.load().unwrap().triangles().map(|corners| corners.map(to_world)).collect();
        let (min, max) = bounds(triangles.as_flattened());
        Self { id, on, piece: piece.name.to_string(), rotation, min, max, triangles }
    }

    pub fn is(&self, word: &str) -> bool {
        self.piece.contains(word)
    }

    /// The middle of the bottom of its bounds.
    pub fn base(&self) -> DVec3 {
        self.min.midpoint(self.max).with_y(self.min.y)
    }

    /// Where its authored +Z points.
    pub fn front(&self) -> DVec3 {
        self.rotation * DVec3::Z
    }

    /// How far its authored +Y is from upright, in degrees.
    pub fn tilt(&self) -> f64 {
        degrees_between(self.rotation * DVec3::Y, DVec3::Y)
    }

    /// The space from it to `other` along a direction. It is negative unless `other` lies wholly that way.
    pub fn gap_to(&self, other: &Self, way: DVec3) -> f64 {
        let reach = |solid: &Self, way: DVec3| solid.corners().map(|corner| corner.dot(way)).fold(f64::MIN, f64::max);
        -reach(other, -way) - reach(self, way)
    }

    /// Whether its surface would cross that of `other`, if it were moved.
    pub fn crosses(&self, other: &Self, by: DVec3) -> bool {
        let near = |a: (DVec3, DVec3), b: (DVec3, DVec3)| a.0.cmple(b.1).all() && b.0.cmple(a.1).all();
        let pierces = |a: &Triangle, b: &Triangle| {
            (0..3).any(|edge| hit(b, a[edge], a[(edge + 1) % 3] - a[edge]).is_some_and(|t| (0.0..=1.0).contains(&t)))
        };
        let moved = (self.min + by, self.max + by);
        near(moved, (other.min, other.max))
            && other.triangles.iter().filter(|b| near(moved, bounds(*b))).any(|b| {
                let (ours, theirs) = (self.triangles.iter().map(|a| a.map(|corner| corner + by)), bounds(b));
                ours.filter(|a| near(bounds(a), theirs)).any(|a| pierces(&a, b) || pierces(b, &a))
            })
    }

    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.triangles.as_flattened().iter().copied()
    }

    /// By the faces that a ray leaves and enters, so that parts may overlap.
    pub fn encloses(&self, point: DVec3) -> bool {
        let way = DVec3::new(0.137, 1.0, 0.291);
        let ahead = self.triangles.iter().filter(|face| hit(face, point, way).is_some_and(|t| t > 0.0));
        point.cmpgt(self.min).all()
            && point.cmplt(self.max).all()
            && ahead.map(|&[a, b, c]| (b - a).cross(c - a).dot(way).signum()).sum::<f64>() != 0.0
    }

    /// The height of its highest face over or under a point.
    pub fn top_at(&self, point: DVec3) -> Option<f64> {
        self.triangles.iter().filter_map(|face| hit(face, point.with_y(0.0), DVec3::Y)).reduce(f64::max)
    }

    fn has_face_at(&self, point: DVec3) -> bool {
        self.triangles.iter().any(|face| hit(face, point, DVec3::NEG_Y).is_some_and(|t| t.abs() <= REST))
    }
}

fn bounds(points: &[DVec3]) -> (DVec3, DVec3) {
    points.iter().fold((DVec3::MAX, DVec3::MIN), |(min, max), &point| (min.min(point), max.max(point)))
}

/// How many times `way` it is from `origin` to the triangle, if their line meets it.
fn hit(&[a, b, c]: &Triangle, origin: DVec3, way: DVec3) -> Option<f64> {
    let normal = (b - a).cross(c - a);
    let slope = Some(normal.dot(way)).filter(|slope| slope.abs() > 1e-12)?;
    let t = normal.dot(a - origin) / slope;
    let point = origin + way * t;
    [(a, b), (b, c), (c, a)]
        .iter()
        .all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= -1e-15)
        .then_some(t)
}

pub fn degrees_between(a: DVec3, b: DVec3) -> f64 {
    libm::atan2(a.cross(b).length(), a.dot(b)).to_degrees()
}

fn props(room: RoomView) -> Vec<Solid> {
    let placements = room.placements();
    placements
        .map(|it| Solid::new(it.id().to_string(), it.on().to_string(), it.piece(), it.transform(), it.piece().scale))
        .collect()
}

/// Every placed object.
pub fn solids(dresser: &Dresser) -> Vec<Solid> {
    dresser.rooms().flat_map(props).collect()
}

/// Fails if anything floats, overhangs, crosses or hides in something else, or leaves its room. Returns the objects.
#[track_caller]
pub fn assert_sound(dresser: &Dresser) -> Vec<Solid> {
    let mut all = Vec::new();
    for room in dresser.rooms() {
        let furniture = room.furniture().map(|it| {
            Solid::new(it.id, room.id(), dresser.library().piece(it.piece), (it.position, it.rotation), it.scale)
        });
        let (furniture, props): (Vec<_>, _) = (furniture.collect(), props(room));
        for (index, prop) in props.iter().enumerate() {
            if let Some(fault) = fault(room, &furniture, &props[..index], prop) {
                panic!("`{}` {fault}, at {} with the seed {}", prop.id, prop.base(), dresser.scene().seed);
            }
        }
        all.extend(props);
    }
    all
}

fn fault(room: RoomView, furniture: &[Solid], earlier: &[Solid], prop: &Solid) -> Option<String> {
    let (origin, rotation) = room.transform();
    let rests = if let Some(host) = furniture.iter().find(|host| host.id == prop.on) {
        prop.corners().chain([prop.base()]).all(|corner| host.has_face_at(corner.with_y(prop.min.y)))
    } else if let Some(carrier) = earlier.iter().find(|carrier| carrier.id == prop.on) {
        carrier.has_face_at(prop.base()) || prop.crosses(carrier, DVec3::NEG_Y * REST)
    } else {
        prop.on == room.id() && (prop.min.y - origin.y).abs() <= REST
    };
    if !rests {
        return Some(format!("floats or overhangs on `{}`", prop.on));
    }
    let inside = |size: Vec3| {
        let mut local = prop.corners().map(|corner| rotation.inverse() * (corner - origin) + DVec3::Y * LIFT);
        local.all(|corner| corner.cmpge(DVec3::ZERO).all() && corner.cmple(size.as_dvec3()).all())
    };
    if !room.room().size.is_none_or(inside) {
        return Some("crosses a wall or the ceiling".into());
    }
    let clashes = |upper: &Solid, lower: &Solid| {
        upper.crosses(lower, DVec3::Y * LIFT) || lower.encloses(upper.triangles[0][0] + DVec3::Y * LIFT)
    };
    let in_prop = |other: &&Solid| if other.min.y > prop.min.y { clashes(other, prop) } else { clashes(prop, other) };
    let other = furniture.iter().find(|other| clashes(prop, other)).or(earlier.iter().find(in_prop))?;
    Some(format!("is in `{}`", other.id))
}

#[test]
fn the_checker_finds_faults() {
    let dresser = super::dress(&super::rules(&super::one("a", "Bar", "", "Tin")), &super::alone("Bar"), 0);
    let (room, library) = (dresser.rooms().next().unwrap(), dresser.library());
    let solid = |id: &str, piece: &Piece, at: [f64; 3]| {
        Solid::new(id.into(), "bar".into(), piece, (at.into(), DQuat::IDENTITY), Vec3::ONE)
    };
    let bar = [solid("bar", library.piece(room.furniture().next().unwrap().piece), [0.0; 3])];
    let tin = |at| solid("tin", dresser.placements().next().unwrap().piece(), at);
    let is_faulty = |at| fault(room, &bar, &[tin([0.5, 1.1, 0.0])], &tin(at)).is_some();
    assert!(!is_faulty([0.0, 1.1, 0.0]));
    for at in [[0.0, 1.102, 0.0], [0.0, 1.0995, 0.0], [0.0, 1.1, 0.27], [0.55, 1.1, 0.0], [0.0; 3]] {
        assert!(is_faulty(at), "{at:?}");
    }
}
