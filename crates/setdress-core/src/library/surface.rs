//! A piece's levels, made ready for the placer: measured or declared, and perhaps stretched.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Listing, Shape};
use crate::{
    Problem,
    content::DeclaredLevel,
    geometry::{Rect, Region},
    measure::{self, Ceiling, Level},
    place::Site,
};

/// Kept between a prop and the rim of a host's level.
pub(crate) const MARGIN: f32 = 0.012;
/// The same on a prop that carries others.
pub(super) const CARRIER_MARGIN: f32 = 0.001;
/// Allowed for a declared shelf's own board, when the headroom under it is not given.
const BOARD: f32 = 0.02;

/// A level and its site.
#[derive(Clone, Debug)]
pub(crate) struct Surface {
    pub level: Level,
    pub site: Site,
    /// If the level is made of slats, the same without the gaps.
    deck: Option<Box<Level>>,
}

impl Surface {
    pub fn new(level: Level, margin: f32) -> Self {
        Self { site: Site::new(&level.region, &level.ceilings, margin), level, deck: None }
    }

    pub(super) fn of_host(level: Level, deck: Option<Level>) -> Self {
        let plain = Self::new(level, MARGIN);
        let Some(deck) = deck else { return plain };
        let site = plain.site.decked(Site::new(&deck.region, &deck.ceilings, MARGIN));
        Self { level: plain.level, site, deck: Some(deck.into()) }
    }

    pub(super) fn stretched(&self, stretch: Vec3) -> Self {
        Self::of_host(stretched(&self.level, stretch), self.deck.as_ref().map(|deck| stretched(deck, stretch)))
    }
}

impl Listing {
    pub(super) fn declared(&self, declared: &[DeclaredLevel], shape: &Shape) -> Result<Vec<Level>, Problem> {
        let mut declared: Vec<_> = declared.iter().collect();
        declared.sort_by(|a, b| b.height.total_cmp(&a.height));
        let mut levels = Vec::<Level>::new();
        for DeclaredLevel { height, outline, headroom } in declared {
            if *height > shape.body.height + 0.01 {
                let (name, tall) = (&self.piece.name, shape.body.height);
                let problem = Problem::error(format!("`{name}` is {tall:.3} m tall, so it has no level at {height} m"));
                return Err(problem
                    .at(&self.piece.origin)
                    .hint("give heights in metres, as they are once the piece is scaled"));
            }
            let y = shape.bounds.min.y + height;
            let region = match outline {
                Some(outline) => {
                    Region::polygon(outline.iter().map(|&point| shape.facing.inverse() * point).collect::<Vec<_>>())
                }
                None => Region::polygon(shape.bounds.plan().corners()),
            };
            // A prop may not reach into the level above, whatever headroom is declared.
            let board = if headroom.is_some() { 0.0 } else { BOARD };
            let above = levels.iter().filter(|above| above.y > y);
            let above =
                above.map(|above| Ceiling { over: above.region.bounds(), clearance: (above.y - y - board).max(0.0) });
            let ceilings: Vec<_> = headroom
                .map(|clearance| Ceiling { over: region.bounds(), clearance })
                .into_iter()
                .chain(above)
                .collect();
            let middle = Rect::centred(region.bounds().centre(), Vec2::ZERO);
            let headroom = ceilings
                .iter()
                .filter(|ceiling| ceiling.over.holds(middle))
                .map(|ceiling| ceiling.clearance)
                .reduce(f32::min);
            levels.push(Level { y, region, headroom, ceilings, enclosed: false, main: false });
        }
        if let Some(main) = measure::main_level(&levels) {
            levels[main].main = true;
        }
        Ok(levels)
    }
}

fn stretched(level: &Level, stretch: Vec3) -> Level {
    let plan = stretch.xz();
    let mut level = level.clone();
    level.y *= stretch.y;
    level.headroom = level.headroom.map(|headroom| headroom * stretch.y);
    for ring in &mut level.region.rings {
        ring.iter_mut().for_each(|point| *point *= plan);
        if plan.x * plan.y < 0.0 {
            ring.reverse();
        }
    }
    for Ceiling { over, clearance } in &mut level.ceilings {
        *over = Rect::around([over.min * plan, over.max * plan]);
        *clearance *= stretch.y;
    }
    level
}
