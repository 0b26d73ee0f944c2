//! The faces of walls: plaster, timber framing, stone and brick.

use glam::{Vec2, Vec3, vec2};
use setdress_core::{
    geometry::Rect,
    outdoors::massing::{Convex, Massing},
};

use super::canvas::{Canvas, varied};
use super::facade::{Facade, plate, rect};
use super::style::{Style, Walling};

/// How far things stand out of a wall: stones, and then beams and quoins.
const FACING: f32 = 0.008;
const RELIEF: f32 = 0.02;
const STOREY: f32 = 2.9;
const BEAM: f32 = 0.19;

/// A way of laying blocks.
struct Bond {
    /// The least and greatest size of a block.
    sizes: [Vec2; 2],
    joint: f32,
    /// How much blocks differ in tone.
    variety: f32,
    /// The most that is knocked off a corner.
    wear: f32,
}

const RUBBLE: Bond = Bond { sizes: [vec2(0.45, 0.28), vec2(1.0, 0.44)], joint: 0.028, variety: 0.2, wear: 0.022 };
const BRICK: Bond = Bond { sizes: [vec2(0.46, 0.2), vec2(0.6, 0.2)], joint: 0.02, variety: 0.2, wear: 0.0 };

/// The bare wall, with its stones or bricks.
pub fn face(canvas: &mut Canvas, facade: &Facade, style: &Style, from: f32) {
    let area = facade.bounds();
    let (bond, tall) = (if style.walling == Walling::Brick { &BRICK } else { &RUBBLE }, area.max.y.max(1.0));
    if matches!(style.walling, Walling::Stone | Walling::Brick) {
        facade.paint(canvas, &plate(area), 0.0, |_| style.mortar);
        lay(canvas, facade, Rect { min: area.min.with_y(from), ..area }, bond, style.coarseness, FACING, style.wall);
    } else {
        // Plaster darkens towards the ground.
        let stain = |y: f32| Vec3::new(0.84, 0.82, 0.76).lerp(Vec3::ONE, (y / tall).max(0.0));
        facade.paint(canvas, &plate(area), 0.0, |y| style.wall * stain(y));
    }
}

/// A whole wall of a house whose eaves are at `height`. `has_quoins` is for its left and right corners.
pub fn wall(canvas: &mut Canvas, facade: &Facade, style: &Style, height: f32, has_quoins: [bool; 2]) {
    let (area, base) = (facade.bounds(), Massing::PLINTH_HEIGHT.min(height / 4.0));
    let across = [area.min.x, area.max.x];
    face(canvas, facade, style, base);
    let plinth = rect(across, [area.min.y, base]);
    facade.emboss(canvas, &plate(plinth), Massing::PLINTH - FACING, style.plinth * 0.55);
    lay(canvas, facade, plinth, &RUBBLE, style.coarseness, Massing::PLINTH, style.plinth);

    let storeys = (height / (STOREY * style.coarseness)).round().max(1.0) as u32;
    let floors: Vec<f32> =
        (1..=storeys).map(|storey| floor_line(facade, height * storey as f32 / storeys as f32)).collect();
    if style.walling == Walling::Timber {
        return framing(canvas, facade, style, base, &floors);
    }
    let quoin = [0.52, 0.32].map(|width| (width * style.coarseness).min(facade.wall.length / 4.0));
    let courses = ((height - base) / (0.4 * style.coarseness)).ceil().max(1.0);
    let course = (height - base) / courses;
    for side in (0..2).filter(|&side| has_quoins[side]) {
        for row in 0..courses as usize {
            let (edge, bottom) = (across[side], base + row as f32 * course);
            let inner = edge - quoin[(row + side) % 2].copysign(edge);
            let stone = rect([edge.min(inner), edge.max(inner)], [bottom + course * 0.05, bottom + course]);
            let colour = varied(style.dressed, 0.1, &mut canvas.rng);
            facade.paint(canvas, &plate(stone), RELIEF, |_| colour);
        }
    }
    for &floor in &floors {
        facade.emboss(canvas, &plate(rect(across, [floor - 0.15, floor])), RELIEF - 0.005, style.dressed * 0.9);
    }
}

/// The height nearest to `y` for the top of a band that crosses no opening.
fn floor_line(facade: &Facade, y: f32) -> f32 {
    let is_clear = |y: &f32| !facade.holes.iter().any(|hole| hole.min.y < *y && y - BEAM < hole.max.y);
    [0.0, 0.25, -0.25, 0.5, -0.5].map(|shift| y + shift).into_iter().find(is_clear).unwrap_or(y)
}

fn lay(canvas: &mut Canvas, facade: &Facade, area: Rect, bond: &Bond, coarseness: f32, out: f32, colour: Vec3) {
    let [least, most] = bond.sizes.map(|size| size * coarseness);
    let (mut bottom, mut is_odd) = (area.min.y, false);
    while bottom < area.max.y {
        let top = bottom + canvas.rng.between(least.y, most.y);
        let top = if top > area.max.y - least.y / 2.0 { area.max.y } else { top };
        let mut left = area.min.x - if is_odd { least.x / 2.0 } else { bond.joint };
        while left < area.max.x {
            let right = left + canvas.rng.between(least.x, most.x);
            let block = rect([left, right], [bottom, top]).grown(Vec2::splat(-bond.joint / 2.0));
            let worn = block.corners().map(|corner| corner.move_towards(block.centre(), canvas.rng.unit() * bond.wear));
            let colour = varied(colour, bond.variety, &mut canvas.rng);
            if !block.is_empty() {
                facade.paint(canvas, &Convex(worn.to_vec()), out, |_| colour);
            }
            left = right;
        }
        (bottom, is_odd) = (top, !is_odd);
    }
}

/// Rails at each floor, posts beside the openings and between them, and braces in the end bays.
fn framing(canvas: &mut Canvas, facade: &Facade, style: &Style, base: f32, floors: &[f32]) {
    let Rect { min, max } = facade.bounds();
    let timber = |canvas: &mut Canvas, figure: Convex, out: f32| {
        let colour = varied(style.timber, 0.12, &mut canvas.rng);
        facade.emboss(canvas, &figure, out, colour);
    };
    let rails = [base + BEAM].into_iter().chain(floors.iter().copied());
    for (bottom, next) in rails.zip(floors.iter().copied().map(Some).chain([None])) {
        timber(canvas, plate(rect([min.x, max.x], [bottom - BEAM, bottom])), RELIEF);
        let top = next.map_or(max.y, |next| next - BEAM);
        if top < bottom + 0.1 {
            continue;
        }
        let holes = Vec::from_iter(facade.holes.iter().filter(|hole| hole.min.y < top && bottom < hole.max.y));
        let posts = posts([min.x, max.x], &holes, style.coarseness);
        posts.iter().for_each(|x| timber(canvas, plate(rect([x - BEAM / 2.0, x + BEAM / 2.0], [bottom, top])), RELIEF));
        for (index, bay) in posts.windows(2).enumerate() {
            let [left, right] = [bay[0] + BEAM / 2.0, bay[1] - BEAM / 2.0];
            if holes.iter().any(|hole| hole.min.x < right && left < hole.max.x) {
                continue;
            }
            if next.is_some() && (index == 0 || index == posts.len() - 2) && right - left > 0.5 {
                let [foot, head] = if index == 0 { [left, right - BEAM] } else { [right - BEAM, left] };
                let brace = [vec2(foot, bottom), vec2(foot + BEAM, bottom), vec2(head + BEAM, top), vec2(head, top)];
                timber(canvas, Convex(brace.to_vec()), RELIEF * 0.8);
            } else {
                let rail = bottom + (top - bottom) * 0.42;
                timber(canvas, plate(rect([left, right], [rail - 0.07, rail + 0.07])), RELIEF * 0.8);
            }
        }
    }
}

/// The middles of the posts of one storey, from left to right.
fn posts([left, right]: [f32; 2], holes: &[&Rect], coarseness: f32) -> Vec<f32> {
    let [first, last] = [left + BEAM / 2.0, right - BEAM / 2.0];
    let mut fixed: Vec<f32> =
        holes.iter().flat_map(|hole| [hole.min.x - BEAM / 2.0, hole.max.x + BEAM / 2.0]).collect();
    fixed.retain(|x| *x < last - BEAM);
    fixed.sort_by(f32::total_cmp);
    let mut posts = vec![first];
    for x in fixed.into_iter().chain([last]) {
        let from = posts[posts.len() - 1];
        let is_opening = holes.iter().any(|hole| (hole.min.x..hole.max.x).contains(&from.midpoint(x)));
        let bays = if is_opening { 1.0 } else { ((x - from) / (1.35 * coarseness)).round().max(1.0) };
        if x - from >= BEAM {
            posts.extend((1..=bays as u32).map(|bay| from + (x - from) * bay as f32 / bays));
        }
    }
    posts
}
