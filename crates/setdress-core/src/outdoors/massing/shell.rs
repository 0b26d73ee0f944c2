//! The massing of a shell: its walls, and what stands in and over them.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::convex::{HalfPlane, edges, outset};
use super::refuse::{self, Item};
use super::roof::Pitch;
use super::wings::wings;
use super::{Aperture, Massing, Solid, Wall};
use crate::{
    Problem,
    geometry::{Rect, Region, Turn},
    scene::{Dormer, Opening, Roof, Shell},
};

/// A wall with less gable than this is under eaves.
const LEVEL: f32 = 0.01;

pub fn massing(shell: &Shell) -> Result<Massing, Problem> {
    let points = refuse::shell(shell)?;
    let outline = Region::polygon(points);
    let is_flat = shell.roof == Roof::Flat;
    let top = shell.height + if is_flat { Massing::PARAPET.y } else { 0.0 };
    let region = Region { rings: vec![outset(&outline.rings[0], Massing::PLINTH)] };
    let mut massing = Massing::default();
    massing.solids.push(Solid { region, heights: [-shell.footing, top], on_roof: false });
    let wings = wings(&outline, shell.roof == Roof::Gable);
    Pitch::of(shell).cover(&wings, &mut massing);

    let outward = if outline.rings[0] == points { -1.0 } else { 1.0 };
    let gables = || wings.iter().flat_map(|wing| &wing.sides).filter(|side| side.is_gable);
    let is_gable = |wall: &Wall| gables().any(|side| super::distance(wall.centre, side.ends) < LEVEL);
    let top_at = |massing: &Massing, point: Vec2| {
        massing.roof_at(point).map_or(shell.height, |y| (y - Massing::ROOF_THICKNESS).max(shell.height))
    };
    for (from, to) in edges(points) {
        let (centre, turn) = (from.midpoint(to), Turn::facing((to - from).perp() * outward));
        let heights = [-shell.footing, shell.height];
        let mut wall = Wall { centre, turn, length: from.distance(to), heights, gable: 0.0, sheltered: !is_flat };
        if is_gable(&wall) {
            let ends = top_at(&massing, from).min(top_at(&massing, to));
            wall.heights[1] = if ends > shell.height + LEVEL { ends } else { shell.height };
            wall.gable = (top_at(&massing, centre) - wall.heights[1]).max(0.0);
        }
        massing.walls.push(wall);
    }

    for (index, Opening { id, kind, wall, along, sill, size, drawn }) in shell.openings.iter().enumerate() {
        let item = Item { list: "openings", index, id };
        item.sized(*size)?;
        let (wall, at) = item.on_wall(shell, &massing, *wall, *along, size.x)?;
        let top = |side: f32| top_at(&massing, at + wall.turn.right() * side * size.x / 2.0);
        let top = if wall.gable > 0.0 { top(-1.0).min(top(1.0)) } else { wall.heights[1] };
        item.between(*sill, size.y, [wall.heights[0], top])?;
        let at = Vec3::new(at.x, *sill, at.y);
        massing.openings.push(Aperture {
            id: id.clone(),
            kind: *kind,
            at,
            turn: wall.turn,
            size: *size,
            drawn: *drawn,
        });
    }
    for (index, dormer) in shell.dormers.iter().enumerate() {
        let item = Item { list: "dormers", index, id: &dormer.id };
        item.positive("width", dormer.width)?;
        let (wall, _) = item.on_wall(shell, &massing, dormer.wall, dormer.along, dormer.width)?;
        if is_flat {
            return Err(item.refusal("wall", "is on a flat roof").hint("make the roof `gable` or `hip`"));
        } else if is_gable(&wall) {
            return Err(item.refusal("wall", "is over a gable end").hint("put it over a wall that has eaves"));
        }
        massing.solids.push(DormerForm::new(shell, &massing, dormer).solid());
    }
    Ok(massing)
}

/// The point of a wall that is `along` from its first point.
pub fn point_on(shell: &Shell, walls: &[Wall], wall: usize, along: f32) -> Vec2 {
    shell.outline[wall].lerp(walls[wall].centre, 2.0 * along / walls[wall].length)
}

/// A dormer as a small gabled house, whose back is sunk in the roof.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DormerForm {
    /// The middle of the line where its front meets the roof.
    pub at: Vec3,
    /// Its front looks outward.
    pub turn: Turn,
    /// Across its front.
    pub width: f32,
    /// From its front to its back.
    pub depth: f32,
    /// The y of its foot, its eaves and its ridge.
    pub heights: [f32; 3],
}

impl DormerForm {
    /// The most that its roof and trim reach past its walls and ridge.
    pub const OVERHANG: f32 = 0.2;
    /// From the wall's face to its front.
    const SETBACK: f32 = 0.35;

    /// One of the dormers of the shell that `massing` was made from.
    pub fn new(shell: &Shell, massing: &Massing, dormer: &Dormer) -> Self {
        let (turn, rise) = (massing.walls[dormer.wall].turn, Pitch::of(shell).rise);
        let front = point_on(shell, &massing.walls, dormer.wall, dormer.along) - turn.front() * Self::SETBACK;
        let foot = shell.height + Massing::ROOF_THICKNESS + Self::SETBACK * rise;
        // It runs back as far as the roof keeps rising, and is lower where that is not far.
        let ray = (front, front - turn.front() * 8.0);
        let crossed = massing.slopes.iter().filter(|slope| slope.normal().xz().dot(turn.front()) > 0.0);
        let mut parts: Vec<[f32; 2]> = crossed
            .filter_map(|slope| slope.plan().edges().try_fold(ray, |ray, edge| HalfPlane::inside(edge).cut(ray)))
            .map(|(near, far)| [near.distance(front), far.distance(front)])
            .collect();
        parts.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let room =
            parts.iter().fold(0.3_f32, |room, [near, far]| if *near < room + 0.01 { room.max(*far) } else { room });
        let gable = (dormer.width * 0.38).min(0.8);
        let scale = ((room * rise - 0.15) / (1.05 + gable)).clamp(0.6, 1.0);
        let heights = [shell.height, foot + 1.05 * scale, foot + (1.05 + gable) * scale];
        let depth = ((heights[2] + 0.15 - foot) / rise).min(room);
        Self { at: Vec3::new(front.x, foot, front.y), turn, width: dormer.width, depth, heights }
    }

    fn solid(&self) -> Solid {
        let plan = Rect { min: Vec2::new(-self.width / 2.0, -self.depth), max: Vec2::new(self.width / 2.0, 0.0) };
        let ring = plan.grown(Vec2::splat(Self::OVERHANG)).corners().map(|corner| self.at.xz() + self.turn * corner);
        let heights = [self.heights[0], self.heights[2] + Self::OVERHANG];
        Solid { region: Region { rings: vec![ring.to_vec()] }, heights, on_roof: true }
    }
}
