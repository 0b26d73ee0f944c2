//! Surfaces of furniture that would hold a mug, but where nobody would put one.

use glam::Vec3;

use super::ceilings::ceilings;
use super::patch::{Tile, units};
use super::survey::{Surface, Survey};

/// Drops stretchers, feet, basins and the tops of baked-in clutter.
pub fn remove(survey: &Survey, surfaces: &mut Vec<Surface>) {
    let unfit = |surface| is_clutter(surface, surfaces) || is_basin(survey, surface, surfaces);
    let mut unfit = surfaces.iter().map(unfit).collect::<Vec<bool>>().into_iter();
    surfaces.retain(|surface| unfit.next() == Some(false) && (surface.enclosed || !is_foot(survey, surface)));
    let open = surfaces.iter().filter(|surface| !surface.enclosed);
    let largest = open.map(|surface| surface.patch.area()).fold(0.0, f64::max);
    surfaces.retain(|surface| !is_rail(survey, surface, largest));
}

/// Whether a surface is within `most` of the ground, in the lower half of the piece.
fn is_low(survey: &Survey, surface: &Surface, most: f32) -> bool {
    surface.y - survey.bounds.min.y < most.min(survey.bounds.size().y / 2.0)
}

/// A stretcher, a plinth's ledge or a chair's back: narrow for a shelf and for this piece, the more so the lower.
fn is_rail(survey: &Survey, surface: &Surface, largest_area: f64) -> bool {
    let share = surface.patch.area() / largest_area;
    let narrow: f32 = match is_low(survey, surface, 0.4) {
        true if share < 0.1 => 0.2,
        true => 0.15,
        false if share < 0.5 || surface.enclosed => 0.1,
        false => return false,
    };
    !surface.patch.fits(units(narrow.min(0.35 * survey.bounds.plan().size().min_element()).into()))
}

/// The foot of a pedestal: low, and all round a column that rises far from its edges.
fn is_foot(survey: &Survey, surface: &Surface) -> bool {
    let bounds = surface.patch.bounds();
    let inner = Tile { min: bounds.min + bounds.size() / 8, max: bounds.max - bounds.size() / 8 };
    let is_column = |hole: Tile| {
        let rays = &survey.sight().rays;
        let beside = survey.frame.at_height(surface.middle, surface.y + 0.01);
        let rise = rays.distance(beside, Vec3::Y).min(survey.bounds.max.y - surface.y);
        let centre = survey.frame.at_height(hole.centre(), surface.y + 0.7 * rise);
        let reach = survey.frame.rect(hole).size().max_element();
        inner.holds(hole.centre())
            && hole.size().cmplt(inner.size()).all()
            && [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
                .iter()
                .all(|&way| rays.cast(centre, way, reach, |_| true).is_some())
    };
    is_low(survey, surface, 0.25) && surface.patch.holes().any(is_column)
}

/// The top of something small that stands on a larger surface, such as a book or a pillow.
fn is_clutter(surface: &Surface, all: &[Surface]) -> bool {
    let area = surface.patch.area();
    let is_under = |other: &&Surface| (0.01..0.4).contains(&(surface.y - other.y)) && other.board.holds(surface.middle);
    let Some(base) = all.iter().filter(is_under).max_by(|a, b| a.y.total_cmp(&b.y)) else { return false };
    // A shelf has room under it.
    let has_room = all.iter().any(|other| other.y == base.y && other.patch.holds(surface.middle));
    area < 0.13 && base.enclosed == surface.enclosed && base.board.area() > 2.0 * area && !has_room
}

/// Walled all round and open above: let into a worktop, or deep and unlike a crate.
fn is_basin(survey: &Survey, surface: &Surface, all: &[Surface]) -> bool {
    if surface.enclosed || survey.bounds.max.y < surface.y + 0.015 {
        return false;
    }
    let rays = &survey.sight().rays;
    // A tap may be over one of these, or round it.
    let eyes = |height: f32| {
        let spot = |step: i32| surface.patch.nearest(surface.middle + step * surface.patch.bounds().size() / 4);
        [-1, 0, 1].map(|step| survey.frame.at_height(spot(step), surface.y + height))
    };
    let is_walled = |height: f32| {
        let ways = (0..9).filter(|&i| i != 4).map(|i| Vec3::new((i % 3 - 1) as f32, 0.0, (i / 3 - 1) as f32));
        eyes(height).iter().all(|&eye| ways.clone().all(|way| rays.is_blocked(eye, way)))
    };
    let is_free_for = |height: f32| eyes(0.01).iter().any(|&eye| rays.distance(eye, Vec3::Y) > height);
    let is_worktop = |other: &Surface| {
        // The sunken middle of a table is larger than a sink and shallower than a bath.
        let shallowest = if surface.patch.area() < 0.3 { 0.015 } else { 0.15 };
        !other.enclosed && (shallowest..0.7).contains(&(other.y - surface.y)) && other.board.holds(surface.middle)
    };
    let is_let_in = all.iter().any(is_worktop) && is_walled(0.012);
    let is_raised = surface.y - survey.bounds.min.y > 0.2;
    let is_bowl = surface.patch.area() < 0.4 * f64::from(survey.bounds.plan().size().element_product());
    let is_bath = || survey.frame.rect(surface.patch.bounds()).size().max_element() > 1.2 && is_walled(0.3);
    // A tap rises over the rim, and hangs over the floor.
    let has_tap = || {
        !is_walled(survey.bounds.max.y - surface.y - 0.02) && !ceilings(survey, &surface.patch, surface.y).is_empty()
    };
    let is_loose_basin = || is_free_for(survey.bounds.size().y) && (is_bowl || is_bath() || has_tap());
    (is_let_in || is_walled(0.08) && (is_raised || is_loose_basin())) && is_free_for(0.45)
}
