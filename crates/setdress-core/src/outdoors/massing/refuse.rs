//! Why a shell or an opening is impossible.

use std::fmt::Display;

use glam::Vec2;

use super::convex::{distance, edges};
use super::shell::point_on;
use super::{Massing, Wall};
use crate::{
    Name, Place, Problem, Step,
    geometry::Region,
    scene::{Roof, Shell},
};

const MOST_POINTS: usize = 256;
/// Of openings, and of dormers.
const MOST_ITEMS: usize = 1000;
const PITCHES: [f32; 2] = [1.0, 80.0];
/// Lengths that differ by less are the same.
const SLACK: f32 = 2e-3;

fn refusal(field: &str, rest: impl IntoIterator<Item = Step>, message: String) -> Problem {
    let path = [Step::Field(field.into())].into_iter().chain(rest);
    Problem { place: Place::Scene(path.collect()), ..Problem::error(message) }
}

/// Checks all that needs no roof, and gives the outline without a closing point.
pub fn shell(shell: &Shell) -> Result<&[Vec2], Problem> {
    let range = |field: &str, value: f32, [least, most]: [f32; 2]| match (least..=most).contains(&value) {
        true => Ok(()),
        false => Err(refusal(field, [], format!("`{field}` is {value}, but must be from {least} to {most}"))),
    };
    let points = outline(&shell.outline)?;
    range("height", shell.height, [0.1, Massing::MOST_METRES])?;
    range("footing", shell.footing, [0.0, Massing::MOST_METRES])?;
    if shell.roof != Roof::Flat {
        range("pitch", shell.pitch, PITCHES)?;
    }
    let is_known = |style: &&Name| Massing::STYLES.iter().any(|known| known.eq_ignore_ascii_case(style));
    if let Some(style) = shell.style.as_ref().filter(|style| !is_known(style)) {
        let problem = refusal("style", [], format!("there is no style `{style}`"));
        return Err(problem.hint(format!("use one of {}", Massing::STYLES.join(", "))).suggest(style, Massing::STYLES));
    }
    ids("openings", shell.openings.iter().map(|opening| &opening.id))?;
    ids("dormers", shell.dormers.iter().map(|dormer| &dormer.id))?;
    Ok(points)
}

fn outline(points: &[Vec2]) -> Result<&[Vec2], Problem> {
    let refuse = |point: Option<usize>, message: String| Err(refusal("outline", point.map(Step::Index), message));
    let points = match points {
        [first, .., last] if first.abs_diff_eq(*last, SLACK) => &points[..points.len() - 1],
        _ => points,
    };
    let count = points.len();
    if !(3..=MOST_POINTS).contains(&count) {
        return refuse(None, format!("an outline needs from 3 to {MOST_POINTS} points, and this has {count}"));
    }
    if let Some(index) = points.iter().position(|point| !point.abs().cmple(Vec2::splat(Massing::MOST_METRES)).all()) {
        let most = Massing::MOST_METRES;
        return refuse(Some(index), format!("point {index} of the outline is not within {most} m of its building"));
    }
    if let Some(index) = edges(points).position(|(from, to)| from.distance(to) < 5.0 * SLACK) {
        let next = (index + 1) % count;
        return refuse(Some(next), format!("point {next} of the outline repeats point {index}"));
    }
    let no_area = || refuse(None, "the outline has no area".into());
    if points.iter().all(|&point| (points[1] - points[0]).normalize().perp_dot(point - points[0]).abs() < SLACK) {
        return no_area();
    }
    for (first, (a, b)) in edges(points).enumerate() {
        for (second, (c, d)) in edges(points).enumerate().skip(first + 1) {
            let parts = |p: Vec2, q: Vec2, r: Vec2, s: Vec2| (q - p).perp_dot(r - p) * (q - p).perp_dot(s - p) < 0.0;
            let touches = |point: Vec2, wall| distance(point, wall) < SLACK;
            let (follows, closes) = (second == first + 1, second + 1 == first + count);
            let meets = !follows && (touches(b, (c, d)) || touches(c, (a, b)))
                || !closes && (touches(a, (c, d)) || touches(d, (a, b)));
            if meets || parts(a, b, c, d) && parts(c, d, a, b) {
                return refuse(
                    Some(second),
                    format!("the outline crosses itself, where wall {second} meets wall {first}"),
                );
            }
        }
    }
    if Region::polygon(points).area() < 0.01 { no_area() } else { Ok(points) }
}

/// Checks the length of a list, and that its ids differ.
pub fn ids<'a>(list: &'static str, ids: impl ExactSizeIterator<Item = &'a Name> + Clone) -> Result<(), Problem> {
    if ids.len() > MOST_ITEMS {
        return Err(refusal(list, [], format!("there are {} {list}, and the limit is {MOST_ITEMS}", ids.len())));
    }
    match ids.clone().enumerate().find(|&(index, id)| ids.clone().take(index).any(|earlier| earlier == id)) {
        Some((index, id)) => Err(Item { list, index, id }.refusal("id", "has the id of an earlier one")),
        None => Ok(()),
    }
}

/// An opening or a dormer.
pub struct Item<'a> {
    pub list: &'static str,
    pub index: usize,
    pub id: &'a Name,
}

impl Item<'_> {
    pub fn refusal(&self, field: &str, cause: impl Display) -> Problem {
        let message = format!("{} `{}` {cause}", self.list.trim_end_matches('s'), self.id);
        refusal(self.list, [Step::Index(self.index), Step::Field(field.into())], message)
    }

    pub fn positive(&self, field: &str, value: f32) -> Result<(), Problem> {
        match value > 0.0 && value <= Massing::MOST_METRES {
            true => Ok(()),
            false => {
                Err(self.refusal(field, format!("has a `{field}` of {value}")).hint("give a length above 0, in metres"))
            }
        }
    }

    pub fn sized(&self, size: Vec2) -> Result<(), Problem> {
        self.positive("size", size.x).and(self.positive("size", size.y))
    }

    /// Its wall, and the point of that wall at its middle.
    pub fn on_wall(
        &self,
        shell: &Shell,
        massing: &Massing,
        index: usize,
        along: f32,
        width: f32,
    ) -> Result<(Wall, Vec2), Problem> {
        let Some(&wall) = massing.walls.get(index) else {
            let last = massing.walls.len() - 1;
            return Err(self.refusal("wall", format!("is on wall {index}, but the walls are 0 to {last}")));
        };
        let (from, to, length) = (along - width / 2.0, along + width / 2.0, wall.length);
        if from >= -SLACK && to <= length + SLACK {
            return Ok((wall, point_on(shell, &massing.walls, index, along)));
        }
        let cause =
            format!("is off its wall: it runs from {from:.2} to {to:.2} m, and wall {index} is {length:.2} m long");
        Err(self.refusal("along", cause).hint("`along` is measured to its middle"))
    }

    pub fn between(&self, sill: f32, height: f32, [foot, top]: [f32; 2]) -> Result<(), Problem> {
        if sill >= foot - SLACK && sill + height <= top + SLACK {
            return Ok(());
        }
        let (head, foot) = (sill + height, foot + 0.0);
        let cause = format!(
            "is off its wall: it rises from {sill:.2} to {head:.2} m, and the wall from {foot:.2} to {top:.2} m"
        );
        Err(self.refusal("sill", cause))
    }
}
