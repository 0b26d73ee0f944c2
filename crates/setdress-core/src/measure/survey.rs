//! Finds the levels of a mesh, one band of heights at a time.

use std::cell::OnceCell;

use glam::IVec2;

use super::bands::{Band, HAIR, STEEPEST, bands};
use super::ceilings::{ceilings, headroom};

use super::outline::outline;
use super::patch::{Patch, Tile, units};
use super::plan::Frame;
use super::sight::Sight;
use super::strata::Strata;
use super::{Ceiling, Level, Purpose, main_surface, unfit};
use crate::geometry::{Aabb, Mesh};

/// A prop may span a gap this wide however it is turned.
const GAP: i32 = units(0.0056);
/// And a groove this wide, if its bottom is no deeper than this.
const GROOVE: i32 = units(0.012);
const GROOVE_DEPTH: f32 = 0.013;

/// Surfaces are compared in pairs, so the search ends at this many.
const MOST_SURFACES: usize = 2000;

/// The least that a surface must offer.
pub struct Limits {
    /// Free height, in metres.
    pub headroom: f32,
    /// Of a surface, in square metres.
    area: f64,
    /// A square this wide must fit on a surface.
    width: i32,
    /// Anything narrower is trimmed off. Slats closer than this count as one surface.
    sliver: i32,
}

const HOST: Limits = Limits { headroom: 0.05, area: 0.01, width: units(0.07), sliver: units(0.03) };
const CARRIER: Limits = Limits { headroom: 0.01, area: 0.0003, width: units(0.014), sliver: units(0.008) };

/// A mesh being measured.
pub struct Survey<'a> {
    mesh: &'a Mesh,
    pub faces: Strata<'a>,
    pub bounds: Aabb,
    pub frame: Frame,
    pub limits: Limits,
    purpose: Purpose,
    sight: OnceCell<Sight<'a>>,
}

/// A connected part of a level.
pub struct Surface {
    pub y: f32,
    /// With the gaps between slats filled.
    pub patch: Patch,
    /// The part of `patch` that carries props.
    pub firm: Patch,
    /// The board that it is part of, which runs on under whatever stands there.
    pub board: Tile,
    /// The point of `patch` nearest to its middle, clear of the edge.
    pub middle: IVec2,
    pub enclosed: bool,
}

/// The surfaces of `mesh` that things can stand on, highest first.
///
/// A prop whose footprint is inside a level's region, and which is under its ceilings, rests on the mesh
/// without cutting it and, unless the level is enclosed, can be seen. Faces that are not finite are ignored,
/// and a mesh over 2 km across has no levels.
pub fn levels(mesh: &Mesh, purpose: Purpose) -> Vec<Level> {
    levels_and_decks(mesh, purpose).0
}

/// The levels, and for each that is made of slats its *deck*: the same level with the gaps filled in.
pub(crate) fn levels_and_decks(mesh: &Mesh, purpose: Purpose) -> (Vec<Level>, Vec<Option<Level>>) {
    let Some(survey) = Survey::new(mesh, purpose) else { return Default::default() };
    let mut surfaces = survey.surfaces();
    if purpose == Purpose::Host {
        unfit::remove(&survey, &mut surfaces);
    }
    surfaces.sort_by(|a, b| b.y.total_cmp(&a.y).then(a.enclosed.cmp(&b.enclosed)));
    let alike = |a: &Surface, b: &Surface| a.y == b.y && a.enclosed == b.enclosed;
    let mut levels: Vec<Level> = surfaces.chunk_by(alike).map(|parts| survey.level(parts, |part| &part.firm)).collect();
    let main = match purpose {
        Purpose::Host => {
            main_surface::worktop(&levels, survey.bounds.min.y).or_else(|| main_surface::main_level(&levels))
        }
        Purpose::Carrier => main_surface::carrying_level(&levels),
    };
    if let Some(main) = main {
        levels[main].main = true;
    }
    (levels, surfaces.chunk_by(alike).map(|parts| survey.deck(parts)).collect())
}

impl<'a> Survey<'a> {
    fn new(mesh: &'a Mesh, purpose: Purpose) -> Option<Self> {
        let (faces, bounds) = Strata::new(mesh);
        let limits = if purpose == Purpose::Host { HOST } else { CARRIER };
        Some(Self { mesh, faces, bounds, frame: Frame::around(bounds)?, limits, purpose, sight: OnceCell::new() })
    }

    pub fn sight(&self) -> &Sight<'a> {
        self.sight.get_or_init(|| Sight::new(self.mesh, self.bounds, self.frame, self.purpose))
    }

    /// What the faces flatter than `slope` cover between `low` and `y`.
    fn support(&self, low: f32, y: f32, slope: f32) -> Patch {
        let faces = self.faces.between(low, above(y)).filter(|face| face.is_flatter_than(slope));
        self.frame.shapes(faces.map(|face| face.between(low, above(y)))).inner()
    }

    fn surfaces(&self) -> Vec<Surface> {
        let touching = |band: Band| self.support(band.bottom, band.top, 2.0 * STEEPEST);
        let least_area = self.limits.area / 2.0;
        let is_wide = |patch: &Patch| patch.bounds().size().min_element() >= self.limits.width;
        let bands: Vec<(Band, Patch)> = (bands(self.faces.all(), least_area as f32, self.purpose).into_iter())
            .map(|band| (band, touching(band)))
            .filter(|(band, patch)| patch.area() >= band.least_cover.into() && is_wide(patch))
            .collect();
        let (mut surfaces, mut taken) = (Vec::new(), Vec::<Band>::new());
        for (band, patch) in &bands {
            // The underside of a board is known by its top, with no need to draw what else is in the way.
            let is_lid = |(other, lid): &(Band, Patch)| {
                other.bottom > above(band.top)
                    && other.top < band.top + self.limits.headroom
                    && patch.without(&lid.grown(1)).area() < least_area
            };
            if taken.iter().any(|other| (other.bottom..=above(other.top)).contains(&band.top))
                || bands.iter().any(is_lid)
            {
                continue;
            }
            // No surface belongs to two levels.
            let below = taken.iter().filter(|other| other.top < band.top);
            let mut rest = *band;
            rest.bottom = below.fold(band.bottom, |bottom, other| bottom.max(above(other.top)));
            let count = surfaces.len();
            let redrawn = (rest.bottom > band.bottom).then(|| touching(rest));
            self.add_surfaces(band.top, redrawn.as_ref().unwrap_or(patch), &mut surfaces);
            if surfaces.len() > count {
                taken.push(rest);
            }
        }
        surfaces
    }

    /// Adds the surfaces at `y`, given where a prop's base would be `touching` the mesh.
    fn add_surfaces(&self, y: f32, touching: &Patch, surfaces: &mut Vec<Surface>) {
        let sliver = self.limits.sliver;
        let slatted = touching.bridged(sliver.max(GROOVE));
        if !self.is_roomy(&slatted) {
            return;
        }
        let (window, low, high) = (slatted.bounds(), above(y), y + self.limits.headroom);
        let plan = self.frame.rect(window);
        let in_the_way = self.faces.between(low, high).filter(|face| face.bounds.plan().meets(plan));
        let blocked = self.frame.shapes(in_the_way.map(|face| face.between(low, high))).outer(window);
        let free = slatted.without(&blocked);
        if !self.is_roomy(&free) {
            return;
        }
        let firm = OnceCell::new();
        let find_firm = || {
            let (gaps, grooves) = (touching.spanned(GAP), touching.bridged(GROOVE));
            if gaps == grooves {
                return gaps;
            }
            grooves.within(&touching.with(&self.support(y - GROOVE_DEPTH, y, 20.0)).spanned(GAP))
        };
        let boards = slatted.parts();
        let parts = free.trimmed(sliver).parts().into_iter().filter(|part| self.is_roomy(part));
        for part in parts.take(MOST_SURFACES.saturating_sub(surfaces.len())) {
            for (patch, enclosed) in self.by_view(part, y) {
                let firm = if slatted == *touching {
                    patch.clone()
                } else {
                    patch.within(firm.get_or_init(find_firm)).trimmed(sliver)
                };
                if firm.area() >= (patch.area() / 3.0).max(self.limits.area / 2.0) {
                    let middle = self.spots(&patch).nearest(patch.bounds().centre());
                    let board = boards.iter().find(|board| board.holds(middle)).map_or(window, Patch::bounds);
                    surfaces.push(Surface { y, patch, firm, board, middle, enclosed });
                }
            }
        }
    }

    fn is_roomy(&self, patch: &Patch) -> bool {
        patch.area() >= self.limits.area && patch.fits(self.limits.width)
    }

    /// Where the middle of a prop can be.
    fn spots(&self, patch: &Patch) -> Patch {
        patch.shrunk(self.limits.sliver / 2 - 2)
    }

    /// The open and the enclosed surfaces of a part.
    fn by_view(&self, part: Patch, y: f32) -> Vec<(Patch, bool)> {
        if self.bounds.max.y < y + self.limits.headroom {
            return vec![(part, false)];
        }
        let (sight, spots) = (self.sight(), self.spots(&part));
        let middle = spots.nearest(part.bounds().centre());
        // A face on the ground is the underside of the piece, unless it is the floor of an open box.
        if y < self.bounds.min.y + 0.002
            && self.purpose == Purpose::Host
            && sight.rays.is_blocked(self.frame.at_height(middle, y + 0.01), glam::Vec3::Y)
        {
            return Vec::new();
        }
        let is_buried = || sight.is_buried(self.frame.at_height(middle, y + 0.6 * self.limits.headroom));
        if sight.is_dark(middle, y) && is_buried() {
            return Vec::new();
        }
        let seen = sight.look(&part, &spots, y);
        if seen.open == part {
            return vec![(part, false)];
        }
        let roomy = |patch: &Patch, enclosed: bool| {
            let parts = patch.trimmed(self.limits.sliver).parts().into_iter();
            parts.filter(|part| self.is_roomy(part)).map(move |part| (part, enclosed))
        };
        let mut found: Vec<(Patch, bool)> = roomy(&seen.open, false).collect();
        if found.is_empty() {
            let is_shut_away = seen.dark.area() >= part.area() / 2.0 && !is_buried();
            return if is_shut_away { vec![(part, true)] } else { found };
        }
        // The far end of an open shelf may be dark too, but a door hides more.
        found.extend(roomy(&seen.dark, true).filter(|(dark, _)| dark.area() >= part.area() / 4.0));
        found
    }

    fn deck(&self, parts: &[Surface]) -> Option<Level> {
        let is_slatted = parts.iter().any(|part| part.firm.area() < 0.99 * part.patch.area());
        is_slatted.then(|| self.level(parts, |part| &part.patch))
    }

    fn level(&self, parts: &[Surface], patch_of: fn(&Surface) -> &Patch) -> Level {
        let (y, enclosed) = (parts[0].y, parts[0].enclosed);
        let patch = Patch::of(parts.iter().flat_map(|part| patch_of(part).tiles()).copied());
        let level_on = |patch: &Patch| {
            let (region, patch) = outline(patch, self.frame);
            let ceilings = ceilings(self, &patch, y);
            Level { y, region, headroom: headroom(self, &patch, &ceilings), ceilings, enclosed, main: false }
        };
        let level = level_on(&patch);
        // A wall that leans a little is better kept clear of than listed as a ceiling.
        let inset = self.limits.sliver / 8;
        let is_thin = |ceiling: &Ceiling| units(ceiling.over.size().min_element().into()) < inset;
        let inner = level.ceilings.iter().any(is_thin).then(|| level_on(&patch.shrunk(inset)));
        inner.filter(|inner| inner.ceilings.len() < level.ceilings.len()).unwrap_or(level)
    }
}

/// The lowest height that counts as over `y`.
fn above(y: f32) -> f32 {
    (y + HAIR).max(y.next_up())
}
