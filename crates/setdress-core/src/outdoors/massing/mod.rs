//! A building as dressing sees it. A shell and a user's model both come down to this.

mod convex;
mod model;
mod refuse;
mod roof;
mod shell;
mod wings;

use glam::{Vec2, Vec3, Vec3Swizzles};

pub use convex::{Convex, HalfPlane, distance, edges, outset, triangles};
pub use shell::DormerForm;

use crate::{
    Name, Problem,
    geometry::{Aabb, Mesh, Region, Turn},
    place::Footprint,
    scene::{ModelOpening, OpeningKind, Shell},
};

/// The plain shapes of a structure, in its own frame.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Massing {
    /// Together they hold everything that is drawn, trim and overhangs included, and the inside.
    pub solids: Vec<Solid>,
    /// The outer faces of its walls.
    pub walls: Vec<Wall>,
    /// The upper faces of its roofs, dormers aside. They may overlap, and then the highest counts.
    pub slopes: Vec<Slope>,
    /// For each wing, largest first: the part of the roof that lies inside the walls, with its own X along the ridge.
    pub wings: Vec<Footprint>,
    /// Its doors and windows, drawn or not.
    #[serde(skip)]
    pub openings: Vec<Aperture>,
}

/// An upright prism.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Solid {
    /// Its plan.
    pub region: Region,
    /// Its least and greatest y.
    pub heights: [f32; 2],
    /// Whether it stands out of a roof, as a dormer does, so that a chimney keeps away.
    pub on_roof: bool,
}

/// The outer face of a wall.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Wall {
    /// The middle of its length, in plan.
    pub centre: Vec2,
    /// Its front looks outward.
    pub turn: Turn,
    /// Along its own X.
    pub length: f32,
    /// The y of its foot, and of where it meets the roof's underside at its ends.
    pub heights: [f32; 2],
    /// How much higher it is in the middle: a gable.
    pub gable: f32,
    /// Whether a roof overhangs its top.
    pub sheltered: bool,
}

/// A flat, convex piece of roof.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Slope {
    /// Anticlockwise from above.
    pub corners: Vec<Vec3>,
}

/// A door or window, on its wall.
#[derive(Clone, Debug, PartialEq)]
pub struct Aperture {
    /// As the scene has it.
    pub id: Name,
    /// Door or window.
    pub kind: OpeningKind,
    /// The middle of its bottom, on the wall's face.
    pub at: Vec3,
    /// Its front looks outward.
    pub turn: Turn,
    /// Width and height, without the frame.
    pub size: Vec2,
    /// One that is not drawn is not there to keep clear.
    pub drawn: bool,
}

impl Massing {
    /// The most that frames, sills, shutters and the like reach past an opening's sides, or out from its wall.
    pub const TRIM: f32 = 0.16;
    /// How far a shell's plinth stands out of its walls. Nothing else on them stands out further.
    pub const PLINTH: f32 = 0.03;
    /// How high that plinth is, unless the shell is less than four times as high.
    pub const PLINTH_HEIGHT: f32 = 0.55;
    /// The thickness and height of the parapet round a shell's flat roof.
    pub const PARAPET: Vec2 = Vec2::new(0.22, 0.35);
    /// From the underside of a shell's pitched roof straight up to its slopes.
    pub const ROOF_THICKNESS: f32 = 0.14;
    /// The ways in which a shell can be drawn.
    pub const STYLES: [&str; 4] = ["plaster", "timber", "stone", "brick"];
    /// How far from a measured wall an opening may be declared.
    const NEAR_WALL: f32 = 0.75;
    /// The limit on every length.
    const MOST_METRES: f32 = 1000.0;

    /// The massing of a shell. Its walls and openings are in the shell's order.
    ///
    /// # Errors
    /// The shell is impossible. The problem's place is a path from the shell.
    pub fn of_shell(shell: &Shell) -> Result<Self, Problem> {
        shell::massing(shell)
    }

    /// The massing of a model, measured from its triangles in metres. A small piece has solids and nothing else.
    pub fn of_mesh(mesh: &Mesh) -> Self {
        model::massing(mesh)
    }

    /// Adds a model's declared openings.
    ///
    /// # Errors
    /// One is on no wall. The problem's place is a path from the list's owner.
    pub fn declare(&mut self, openings: &[ModelOpening]) -> Result<(), Problem> {
        refuse::ids("openings", openings.iter().map(|opening| &opening.id))?;
        let aperture = |(index, ModelOpening { id, kind, at, yaw, size, drawn }): (usize, &ModelOpening)| {
            let item = refuse::Item { list: "openings", index, id };
            item.sized(*size)?;
            if yaw.is_some_and(|yaw| !yaw.is_finite()) {
                return Err(item.refusal("yaw", "has a `yaw` that is not a number"));
            }
            let middle = *at + Vec3::Y * size.y / 2.0;
            let walls = self.walls.iter().map(|wall| (wall.distance(middle), wall));
            let turn = match walls.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((gap, wall)) if gap <= Self::NEAR_WALL && at.is_finite() => yaw.map_or(wall.turn, Turn::degrees),
                Some((gap, _)) if at.is_finite() => {
                    let problem = item.refusal("at", format!("is on no wall: the nearest is {gap:.2} m away"));
                    return Err(problem.hint("`at` is in metres from the model's pivot, after scale"));
                }
                _ => return Err(item.refusal("at", "is on no wall")),
            };
            Ok(Aperture { id: id.clone(), kind: *kind, at: *at, turn, size: *size, drawn: *drawn })
        };
        let apertures: Vec<Aperture> = openings.iter().enumerate().map(aperture).collect::<Result<_, _>>()?;
        self.openings.extend(apertures);
        Ok(())
    }

    /// Adds another massing, which stands at `origin`.
    pub fn attach(&mut self, other: &Self, origin: Vec3, turn: Turn) {
        let plan = |point: Vec2| Vec2::new(origin.x, origin.z) + turn * point;
        let raised = |heights: [f32; 2]| heights.map(|y| y + origin.y);
        self.solids.extend(other.solids.iter().map(|solid| {
            let rings = solid.region.rings.iter().map(|ring| ring.iter().map(|&point| plan(point)).collect());
            Solid { region: Region { rings: rings.collect() }, heights: raised(solid.heights), on_roof: solid.on_roof }
        }));
        self.walls.extend(other.walls.iter().map(|wall| Wall {
            centre: plan(wall.centre),
            turn: turn * wall.turn,
            heights: raised(wall.heights),
            ..*wall
        }));
        let corners = |slope: &Slope| slope.corners.iter().map(|&corner| origin + turn * corner).collect();
        self.slopes.extend(other.slopes.iter().map(|slope| Slope { corners: corners(slope) }));
        self.wings.extend(other.wings.iter().map(|wing| Footprint {
            centre: plan(wing.centre),
            turn: turn * wing.turn,
            ..*wing
        }));
        self.openings.extend(other.openings.iter().map(|opening| Aperture {
            at: origin + turn * opening.at,
            turn: turn * opening.turn,
            ..opening.clone()
        }));
    }

    /// Holds every solid.
    pub fn bounds(&self) -> Aabb {
        self.solids.iter().fold(Aabb::EMPTY, |all, Solid { region, heights: [bottom, top], .. }| {
            let plan = region.bounds();
            all.union(Aabb {
                min: Vec3::new(plan.min.x, *bottom, plan.min.y),
                max: Vec3::new(plan.max.x, *top, plan.max.y),
            })
        })
    }

    /// The height of the roof over a point.
    pub fn roof_at(&self, point: Vec2) -> Option<f32> {
        self.slopes.iter().filter_map(|slope| slope.height_at(point)).reduce(f32::max)
    }
}

impl Wall {
    /// From a point to the rectangle round its face.
    fn distance(&self, point: Vec3) -> f32 {
        let local = self.turn.inverse() * (point.xz() - self.centre);
        let above = (self.heights[0] - point.y).max(point.y - self.heights[1] - self.gable).max(0.0);
        Vec3::new((local.x.abs() - self.length / 2.0).max(0.0), above, local.y).length()
    }
}

impl Slope {
    /// Of unit length, and upward.
    pub fn normal(&self) -> Vec3 {
        self.edges().map(|(a, b)| (a - self.corners[0]).cross(b - self.corners[0])).sum::<Vec3>().normalize_or(Vec3::Y)
    }

    /// `None` if the point is not under it.
    pub fn height_at(&self, point: Vec2) -> Option<f32> {
        self.edges().all(|(a, b)| (b - a).xz().perp_dot(point - a.xz()) <= 1e-4).then(|| self.plane_at(point))
    }

    /// The height of its plane over any point.
    pub fn plane_at(&self, point: Vec2) -> f32 {
        let normal = self.normal();
        normal.dot(self.corners[0] - Vec3::new(point.x, 0.0, point.y)) / normal.y
    }

    /// Seen from above.
    pub fn plan(&self) -> Convex {
        Convex(self.corners.iter().rev().map(|corner| corner.xz()).collect())
    }

    fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        edges(&self.corners)
    }
}
