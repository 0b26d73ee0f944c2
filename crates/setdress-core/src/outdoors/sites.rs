//! The surfaces that a plot offers to each kind of rule. They are laid flat, and what goes on them is seated afterwards.

use glam::{Vec2, Vec3};

use super::{Land, Plot, massing::Wall};
use crate::{
    Name,
    content::SiteKind,
    geometry::{Rect, Region, Turn},
    place::Site,
};

/// Kept between a chimney and the end of its ridge, or the eaves.
const VERGE: f32 = 0.45;
/// How far to each side of the ridge a chimney may reach.
const RIDGE: f32 = 0.7;
/// How much higher than its middle a side of a roof must be, to count as its ridge.
const HIGHER: f32 = 0.2;

pub(super) struct Patch {
    /// Stable, and fit to show.
    pub name: Name,
    pub region: Region,
    pub site: Site,
    /// Where its frame stands. Hazards are in the way if they reach above this height.
    pub origin: Vec3,
    pub turn: Turn,
    pub seat: Seat,
}

/// How things that were laid flat reach their real height.
#[derive(Clone, Copy)]
pub(super) enum Seat {
    Ground,
    /// On the roof of one of the plot's bodies.
    Roof(usize),
    /// Under the eaves of a wall of one of them.
    Eaves(usize, Wall),
}

impl Patch {
    fn new(name: String, region: Region, (centre, y): (Vec2, f32), turn: Turn, seat: Seat) -> Self {
        Self {
            name: name.into(),
            site: Site::new(&region, &[], 0.0),
            region,
            origin: Vec3::new(centre.x, y, centre.y),
            turn,
            seat,
        }
    }
}

impl Plot {
    pub(super) fn patches(&self, site: &SiteKind, land: &Land) -> Vec<Patch> {
        let mut patches = Vec::new();
        let strip = |half: f32, depth: f32| {
            Region::polygon(Rect { min: Vec2::new(-half, 0.0), max: Vec2::new(half, depth) }.corners())
        };
        for (index, body) in self.bodies.iter().enumerate() {
            let name = |what: &str, number: usize| {
                if body.id.is_empty() { format!("{what} {number}") } else { format!("{what} {number} of {}", body.id) }
            };
            let walls = body.massing.walls.iter().enumerate().filter(|(_, wall)| wall.length >= 1.0);
            match *site {
                SiteKind::WallFoot { depth } => patches.extend(walls.filter_map(|(number, wall)| {
                    // A wall that starts high above the ground, or ends under it, has no foot.
                    let ground = land
                        .ground(self.frame, wall.centre)
                        .filter(|ground| wall.heights[0] < ground + 1.0 && wall.heights[1] > ground + 0.5)?;
                    Some(Patch::new(
                        name("wall", number),
                        strip(wall.length * 0.5, depth),
                        (wall.centre, ground),
                        wall.turn,
                        Seat::Ground,
                    ))
                })),
                SiteKind::Eaves => patches.extend(walls.filter(|(_, wall)| wall.sheltered).map(|(number, wall)| {
                    let origin = (wall.centre, wall.heights[1] - 0.3);
                    Patch::new(
                        name("the eaves of wall", number),
                        strip(wall.length * 0.5 - 0.3, 0.6),
                        origin,
                        wall.turn,
                        Seat::Eaves(index, *wall),
                    )
                })),
                SiteKind::Roof => patches.extend(body.massing.wings.iter().enumerate().filter_map(|(number, wing)| {
                    let half = (wing.core - VERGE).min(Vec2::new(f32::INFINITY, RIDGE)).max(Vec2::splat(0.01));
                    let region = Region::polygon(Rect::centred(Vec2::ZERO, half).corners());
                    // A lean-to or a valley is highest at one side.
                    let aside = wing.turn.front() * (wing.core.y - VERGE - half.y).max(0.0);
                    let (mut centre, mut top) = (wing.centre, body.massing.roof_at(wing.centre)?);
                    for side in [wing.centre - aside, wing.centre + aside] {
                        if let Some(y) = body.massing.roof_at(side).filter(|&y| y > top + HIGHER) {
                            (centre, top) = (side, y);
                        }
                    }
                    let origin = (centre, top - RIDGE * 2.0);
                    Some(Patch::new(name("wing", number), region, origin, wing.turn, Seat::Roof(index)))
                })),
                SiteKind::Around { depth } => {
                    let bounds = body.massing.bounds().plan();
                    let (half, cut) = (bounds.size() * 0.5 + depth, depth * 0.6);
                    // A rectangle with its corners cut off.
                    let quarter = [Vec2::new(half.x, half.y - cut), Vec2::new(half.x - cut, half.y)];
                    let corners = [(1.0, 1.0, 0), (-1.0, 1.0, 1), (-1.0, -1.0, 0), (1.0, -1.0, 1)];
                    let ring = corners
                        .map(|(x, z, first)| [quarter[first], quarter[1 - first]].map(|point| point * Vec2::new(x, z)));
                    let region = Region::polygon(ring.as_flattened());
                    patches.push(Patch::new(
                        "the ground around it".into(),
                        region,
                        (bounds.centre(), 0.0),
                        Turn::NONE,
                        Seat::Ground,
                    ));
                }
                SiteKind::Level | SiteKind::Post | SiteKind::Gap(_) | SiteKind::Growth(_) => {}
            }
        }
        patches
    }
}

/// Why a plot has no patch for a site.
pub(super) fn lack(site: &SiteKind) -> Option<&'static str> {
    match site {
        SiteKind::WallFoot { .. } => {
            Some("no wall meets the ground: see that its `at` is on the terrain, and within 1 m of its height")
        }
        SiteKind::Eaves => Some("no wall has a roof that overhangs it"),
        SiteKind::Roof => Some("it has no roof"),
        _ => None,
    }
}
