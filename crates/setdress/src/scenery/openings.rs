//! Doors and windows. Nothing here reaches more than [`Massing::TRIM`] past an opening.

use glam::{Vec2, vec2};
use setdress_core::{
    geometry::Rect,
    outdoors::massing::{Massing, edges},
    scene::OpeningKind,
};

use super::canvas::{Canvas, colour, varied};
use super::facade::{Facade, rect};
use super::style::{Style, Walling};

/// How far a door's leaf or a window's glass lies behind the wall's face.
const RECESS: f32 = 0.08;
/// The width of a frame, and how far it stands out.
const FRAME: f32 = 0.08;
const PROUD: f32 = 0.045;
const REACH: f32 = Massing::TRIM - 0.005;

/// Cuts an opening into a wall that is not yet drawn, and fills it.
pub fn add(canvas: &mut Canvas, facade: &mut Facade, style: &Style, kind: OpeningKind, bounds: Rect) {
    let size = bounds.size();
    let has_shutters =
        style.has_shutters && kind == OpeningKind::Window && (0.75..1.5).contains(&size.x) && size.y > 0.8;
    // Open shutters take some of the window's width, since they may reach so little past it.
    let hole = bounds.grown(vec2(if has_shutters { -0.11 * size.x } else { 0.0 }, 0.0));
    facade.holes.push(hole);
    let Rect { min, max } = hole;
    let is_timber = style.walling == Walling::Timber;
    let [frame, head] = if is_timber { [style.timber * 1.3; 2] } else { [style.dressed, style.dressed * 1.08] };
    for (a, b) in edges(&hole.corners()) {
        canvas.polygon([(a, 0.0), (b, 0.0), (b, -RECESS), (a, -RECESS)].map(|(at, out)| facade.point(at, out)), frame);
    }
    let jamb = if kind == OpeningKind::Door { 1.5 * FRAME } else { FRAME };
    for sides in [[min.x - jamb, min.x], [max.x, max.x + jamb]] {
        facade.block(canvas, rect(sides, [min.y, max.y]), [0.0, PROUD], frame);
    }
    let wide = [min.x - REACH, max.x + REACH];
    facade.block(canvas, rect(wide, [max.y, max.y + REACH]), [0.0, PROUD + 0.03], head);
    if kind == OpeningKind::Door {
        let step = rect(wide, [min.y - REACH, min.y + (0.1 * size.y).min(0.1)]);
        facade.block(canvas, step, [-RECESS, REACH], style.plinth * 1.25);
        return door(canvas, facade, style, hole);
    }
    facade.block(canvas, rect(wide, [min.y - 0.09, min.y]), [0.0, 0.13], head);
    window(canvas, facade, style, hole);
    if has_shutters {
        for sides in [[bounds.min.x - REACH, min.x - 0.02], [max.x + 0.02, bounds.max.x + REACH]] {
            boards(canvas, facade, rect(sides, [min.y + 0.02, max.y - 0.02]), [0.01, PROUD + 0.025], style);
        }
    }
}

/// Upright boards, held by two battens.
fn boards(canvas: &mut Canvas, facade: &Facade, leaf: Rect, outs @ [_, front]: [f32; 2], style: &Style) {
    facade.block(canvas, leaf, outs, style.paint * 0.45);
    let (size, count) = (leaf.size(), (leaf.size().x / 0.17).round().clamp(2.0, 12.0));
    for board in 0..count as u32 {
        let sides = [0.04, 0.96].map(|side| leaf.min.x + size.x * (board as f32 + side) / count);
        let (board, colour) = (rect(sides, [leaf.min.y, leaf.max.y]), varied(style.paint, 0.12, &mut canvas.rng));
        canvas.polygon(board.corners().map(|at| facade.point(at, front + 0.006)), colour);
    }
    for share in [0.2, 0.8] {
        let batten = Rect::centred(leaf.min + size * vec2(0.5, share), size * vec2(0.46, 0.025));
        canvas.polygon(batten.corners().map(|at| facade.point(at, front + 0.014)), style.paint * 0.3);
    }
}

fn door(canvas: &mut Canvas, facade: &Facade, style: &Style, hole: Rect) {
    boards(canvas, facade, hole, [-RECESS; 2], style);
    let handle = Rect::centred(hole.min + hole.size() * vec2(0.85, 0.48), vec2(0.025, 0.06));
    facade.block(canvas, handle, [-RECESS, -0.02], colour(0xd9ab4a));
}

fn window(canvas: &mut Canvas, facade: &Facade, style: &Style, hole: Rect) {
    let (Rect { min, max }, size) = (hole, hole.size());
    let [low, high] = [0x26333f, 0x62849c].map(colour);
    canvas.pane(hole.corners().map(|at| (facade.point(at, -RECESS), if at.y > min.y { high } else { low })));
    if canvas.rng.unit() < 0.6 {
        let point = |x: f32, y: f32| facade.point(min + size * vec2(x, y), 0.008 - RECESS);
        let cloth = colour(0xb9b4a6);
        canvas.polygon([point(0.0, 0.0), point(0.16, 0.0), point(0.4, 1.0), point(0.0, 1.0)], cloth);
        canvas.polygon([point(1.0, 0.0), point(1.0, 1.0), point(0.6, 1.0), point(0.84, 0.0)], cloth);
    }
    let panes = (size / vec2(0.42, 0.45)).round().clamp(Vec2::splat(2.0), Vec2::splat(6.0));
    for axis in 0..2 {
        for bar in 0..=panes[axis] as u32 {
            let (mut strip, share) = (rect([min.x, max.x], [min.y, max.y]), bar as f32 / panes[axis]);
            let half = if share == 0.0 || share == 1.0 { 0.05 } else { 0.017 };
            strip.min[axis] += size[axis] * share - half;
            strip.max[axis] = strip.min[axis] + 2.0 * half;
            let out = 0.02 + 0.008 * axis as f32 - RECESS;
            canvas.polygon(strip.intersection(hole).corners().map(|at| facade.point(at, out)), style.sash);
        }
    }
}
