//! What is in the way outdoors: solids, keep-clear zones, paths, water and earlier dressing.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Land, Plot, massing::Massing};
use crate::{
    geometry::{Area, Frame, Rect, Region, Turn},
    place::{Board, Cause, Footprint, Obstacle, Void},
    scene::OpeningKind,
};

/// A doorway is kept clear this far to each side, and this far out.
const DOORWAY: Vec2 = Vec2::new(0.35, 1.8);
/// A window is kept clear this far out, and from this far under its sill.
const WINDOW: [f32; 2] = [0.8, 0.1];

/// A footprint with a range of heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    pub footprint: Footprint,
    pub heights: [f32; 2],
}

impl Block {
    pub fn meets(&self, other: &Self) -> bool {
        overlap(self.heights, other.heights) && self.footprint.meets(&other.footprint)
    }

    /// The same block, seen from outside a frame that stands at `origin`.
    pub fn carried(self, origin: Vec3, turn: Turn) -> Self {
        Self { footprint: self.footprint.carried(origin.xz(), turn), heights: self.heights.map(|y| y + origin.y) }
    }
}

fn overlap(a: [f32; 2], b: [f32; 2]) -> bool {
    a[0] < b[1] && b[0] < a[1]
}

/// Something in the way, in the frame of whoever is looking.
#[derive(Clone, Debug)]
pub(crate) struct Hazard {
    pub outline: Outline,
    pub bounds: Rect,
    pub heights: [f32; 2],
    /// [`Cause::Furniture`] has an index into the plots that were looked at.
    pub cause: Cause,
    /// For a solid: the indices of its plot and of its body there.
    pub body: Option<[usize; 2]>,
    pub on_roof: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Outline {
    Box(Footprint),
    Region(Region),
}

impl Hazard {
    pub fn of(Block { footprint, heights }: Block, cause: Cause) -> Self {
        Self {
            outline: Outline::Box(footprint),
            bounds: footprint.bounds(),
            heights,
            cause,
            body: None,
            on_roof: false,
        }
    }

    fn of_region(region: &Region, origin: Vec2, turn: Turn, heights: [f32; 2], cause: Cause) -> Self {
        if let Some(footprint) = rectangle(region) {
            return Self::of(Block { footprint: footprint.carried(origin, turn), heights }, cause);
        }
        let region = Region {
            rings: region.rings.iter().map(|ring| ring.iter().map(|&point| origin + turn * point).collect()).collect(),
        };
        Self { bounds: region.bounds(), outline: Outline::Region(region), heights, cause, body: None, on_roof: false }
    }

    /// Everything fixed that lies in `area`, as `frame` sees it. `plots` are those whose own areas meet it.
    pub fn gather(land: &Land, plots: &[&Plot], frame: Frame, area: Area) -> Vec<Self> {
        let mut hazards = Vec::new();
        for (index, plot) in plots.iter().enumerate() {
            let (origin, turn) = frame.sees(plot.frame);
            for (body, massing) in plot.bodies.iter().map(|body| &body.massing).enumerate() {
                hazards.extend(massing.solids.iter().map(|solid| {
                    let (heights, cause) = (solid.heights.map(|y| y + origin.y), Cause::Furniture(index as u32));
                    Self {
                        body: Some([index, body]),
                        on_roof: solid.on_roof,
                        ..Self::of_region(&solid.region, origin.xz(), turn, heights, cause)
                    }
                }));
                hazards.extend(zones(massing).map(|(block, cause)| Self::of(block.carried(origin, turn), cause)));
            }
        }
        let (all, unturn) = ([f32::NEG_INFINITY, f32::INFINITY], frame.turn().inverse());
        let paths = land
            .paths_near(area, frame.origin.xz())
            .map(|path| Block { footprint: path.carried(Vec2::ZERO, unturn), heights: all });
        hazards.extend(paths.map(|block| Self::of(block, Cause::Path)));
        hazards.extend(land.ponds_near(area).map(|pond| {
            Self::of_region(
                &pond.region,
                unturn * (pond.origin - frame.origin.xz()).as_vec2(),
                unturn,
                all,
                Cause::Water,
            )
        }));
        hazards
    }

    pub fn meets(&self, block: &Block) -> bool {
        overlap(self.heights, block.heights)
            && self.bounds.meets(block.footprint.bounds())
            && match &self.outline {
                Outline::Box(footprint) => footprint.meets(&block.footprint),
                Outline::Region(region) => {
                    region.contains(block.footprint.centre)
                        || region.edges().any(|(a, b)| Footprint::along(a, b, 0.0).meets(&block.footprint))
                }
            }
    }

    /// Puts it on a board whose frame stands at `origin`, if it is within reach, and `space` larger all round.
    pub fn lay(&self, board: &mut Board, origin: Vec3, turn: Turn, space: f32) {
        let reach = Footprint::of(board.site.bounds).carried(origin.xz(), turn).padded(space);
        if self.heights[1] <= origin.y || !self.bounds.meets(reach.bounds()) {
            return;
        }
        let (clearance, cause, back) = ((self.heights[0] - origin.y).max(0.0), self.cause, turn.inverse());
        let mut add = |footprint: Footprint| {
            let footprint = footprint.carried(-(back * origin.xz()), back).padded(space);
            if footprint.bounds().meets(board.site.bounds) {
                board.obstacles.push(Obstacle::new(footprint, clearance, cause));
            }
        };
        match &self.outline {
            Outline::Box(footprint) => add(*footprint),
            Outline::Region(region) => {
                region.edges().for_each(|(a, b)| add(Footprint::along(a, b, 0.0)));
                let rings =
                    region.rings.iter().map(|ring| ring.iter().map(|&point| back * (point - origin.xz())).collect());
                board.voids.push(Void { region: Region { rings: rings.collect() }, clearance, cause });
            }
        }
    }
}

/// The keep-clear zones of the doors and windows that are drawn.
pub(crate) fn zones(massing: &Massing) -> impl Iterator<Item = (Block, Cause)> {
    massing.openings.iter().filter(|opening| opening.drawn).map(|opening| {
        let (side, out, bottom, cause) = match opening.kind {
            // The ground before a door may be lower than its sill.
            OpeningKind::Door => (DOORWAY.x, DOORWAY.y, opening.at.y - 1.5, Cause::Doorway),
            OpeningKind::Window => {
                (Massing::TRIM, WINDOW[0], opening.at.y - WINDOW[1].max(Massing::TRIM), Cause::Window)
            }
        };
        let (centre, core) =
            (opening.at.xz() + opening.turn.front() * out * 0.5, Vec2::new(opening.size.x * 0.5 + side, out * 0.5));
        let heights = [bottom, opening.at.y + opening.size.y + Massing::TRIM];
        (Block { footprint: Footprint { centre, turn: opening.turn, core, round: 0.0 }, heights }, cause)
    })
}

/// Most solids are rectangles, and one footprint is much cheaper than four edges.
fn rectangle(region: &Region) -> Option<Footprint> {
    let [ring] = &region.rings[..] else { return None };
    let &[a, b, c, d] = &ring[..] else { return None };
    let square = (a + c - b - d).length() < 1e-3 && (a.distance(c) - b.distance(d)).abs() < 1e-3;
    square.then(|| Footprint {
        centre: a.midpoint(c),
        turn: Turn::facing(b - a),
        core: Vec2::new(b.distance(c), a.distance(b)) * 0.5,
        round: 0.0,
    })
}
