//! Puts a shell together from its walls, openings, roof and dormers.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use setdress_core::{
    geometry::{Region, Turn},
    outdoors::massing::{DormerForm, Massing, Slope, Wall, distance, edges, outset, triangles},
    place::Rng,
    scene::{OpeningKind, Roof, Shell},
};

use super::canvas::Canvas;
use super::facade::{Facade, rect};
use super::style::Style;
use super::{masonry, openings, roof};
use crate::model::Model;

/// The height of the stones that top a parapet.
const COPING: f32 = 0.1;

/// A shell in its own frame, within the solids of its [`Massing`]. One that has no massing has no triangles.
///
/// `seed` chooses its colours, and its style if it states none.
pub fn shell(shell: &Shell, seed: u64) -> Model {
    let Ok(massing) = Massing::of_shell(shell) else { return Model::default() };
    let mut canvas = Canvas::new(Rng::new(seed));
    let style = Style::new(shell, &massing, &mut canvas.rng);
    let points = &shell.outline[..massing.walls.len()];
    let ring = Region::polygon(points).rings.remove(0);
    let (is_flat, is_reversed, count) = (shell.roof == Roof::Flat, ring != points, ring.len());
    let mitres: Vec<Vec2> = outset(&ring, 1.0).iter().zip(&ring).map(|(outer, inner)| *outer - *inner).collect();
    let eaves = shell.height + if is_flat { Massing::PARAPET.y - COPING } else { 0.0 };

    for (index, &wall) in massing.walls.iter().enumerate() {
        // Seen from outside, the ring runs from right to left.
        let [first, second] = [index, (index + 1) % count];
        let ends = if is_reversed { [count - 1 - first, count - 1 - second] } else { [second, first] };
        let mut facade = Facade::new(wall, eaves, &massing.slopes, ends.map(|end| mitres[end]));
        for (_, opening) in
            shell.openings.iter().zip(&massing.openings).filter(|(own, _)| own.wall == index && own.drawn)
        {
            let (x, half) = ((opening.at.xz() - wall.centre).dot(wall.turn.right()), opening.size.x / 2.0);
            let bounds = rect([x - half, x + half], [opening.at.y, opening.at.y + opening.size.y]);
            openings::add(&mut canvas, &mut facade, &style, opening.kind, bounds);
        }
        let juts = |side: usize| mitres[ends[side]].dot(wall.turn.right()) * [-1.0, 1.0][side] > 0.3;
        masonry::wall(&mut canvas, &facade, &style, shell.height, [juts(0), juts(1)]);
    }
    for triangle in triangles(&ring) {
        canvas.polygon(triangle.0.iter().map(|at| Vec3::new(at.x, -shell.footing, at.y)), style.plinth * 0.5);
    }
    if is_flat {
        roof::deck(&mut canvas, &massing.slopes, &style);
        parapet(&mut canvas, &ring, shell.height, &style);
    } else {
        roof::pitched(&mut canvas, &massing.slopes, &style);
    }
    shell.dormers.iter().for_each(|own| dormer(&mut canvas, DormerForm::new(shell, &massing, own), &style));
    canvas.finish()
}

/// The coping and the inner face. The outer face is the wall's.
fn parapet(canvas: &mut Canvas, ring: &[Vec2], deck: f32, style: &Style) {
    // A narrow building has a thin parapet, which does not pass through the far wall.
    let gaps = ring.iter().flat_map(|&at| {
        let far = edges(ring).filter(move |edge| edge.0 != at && edge.1 != at);
        far.map(move |edge| distance(at, edge))
    });
    let inner = outset(ring, -gaps.fold(Massing::PARAPET.x, |least, gap| least.min(gap / 3.0)));
    let (outer, top) = (outset(ring, Massing::PLINTH), deck + Massing::PARAPET.y);
    let section = [(ring, top - COPING), (&outer, top - COPING), (&outer, top), (&inner, top), (&inner, deck)];
    for (a, b) in edges(&Vec::from_iter(0..ring.len())) {
        let point = |step: usize, corner: usize| section[step].0[corner].extend(section[step].1).xzy();
        for step in 0..4 {
            let colour = if step < 3 { style.dressed } else { style.dressed * 0.75 };
            canvas.polygon([point(step, b), point(step, a), point(step + 1, a), point(step + 1, b)], colour);
        }
    }
}

fn dormer(canvas: &mut Canvas, form: DormerForm, style: &Style) {
    let DormerForm { at, turn, width, depth, heights: [foot, eaves, ridge] } = form;
    let (half, overhang) = (width / 2.0, DormerForm::OVERHANG * 0.65);
    let point = |x: f32, z: f32| at.xz() + turn * vec2(x, z);
    let slopes = [1.0, -1.0].map(|side: f32| {
        let mut plan = rect([0.0, half + overhang], [-depth - overhang, overhang]).corners();
        if side > 0.0 {
            plan.reverse();
        }
        Slope {
            corners: plan
                .map(|at| point(at.x * side, at.y).extend(ridge + (eaves - ridge) * at.x / half).xzy())
                .to_vec(),
        }
    });
    roof::pitched(canvas, &slopes, style);
    let (middle, top) = (point(0.0, -depth / 2.0), eaves - Massing::ROOF_THICKNESS);
    for (quarter, facing) in [Turn::NONE, Turn::QUARTER, Turn::HALF, Turn::QUARTER.inverse()].into_iter().enumerate() {
        let (turn, [length, out]) = (turn * facing, if quarter % 2 == 0 { [width, depth] } else { [depth, width] });
        let centre = middle + turn.front() * out / 2.0;
        let wall = Wall { centre, turn, length, heights: [foot, top], gable: 0.0, sheltered: true };
        let mut facade = Facade::new(wall, top, &slopes, [turn.front() - turn.right(), turn.front() + turn.right()]);
        let window = rect([0.25 - half, half - 0.25], [at.y + 0.17, top]);
        if quarter == 0 && window.size().min_element() > 0.15 {
            openings::add(canvas, &mut facade, style, OpeningKind::Window, window);
        }
        masonry::face(canvas, &facade, style, at.y - 0.1);
    }
}
