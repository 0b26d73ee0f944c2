//! Refuses ids and numbers that a scene cannot have. Each problem's place is a path from the thing that was checked.

use std::collections::BTreeSet;

use glam::Vec3;

use crate::{
    Batch, Name, Problem,
    content::Personality,
    save::check_bundle,
    scene::{Building, FARTHEST, Fate, Furniture, LONGEST_SIDE, Object, Part, Pin, Pose, Room, SCALES, Structure},
};

/// How far from its owner a pin may stand, in metres.
const FARTHEST_PIN: f32 = 1000.0;
/// The most objects that the pins of one owner decide.
const MOST_PINNED: usize = 5000;
/// In bytes.
const LONGEST_ID: usize = 1000;

/// Checks all but its rooms' own fields.
pub(super) fn building(building: &Building) -> Result<(), Problem> {
    pose(building.pose).and(personality(building.character.personality)).and(pins(&building.pins))?;
    building.structure.iter().try_for_each(structure).map_err(|problem| problem.within("model"))?;
    if building.parts.is_empty() {
        return Ok(());
    }
    order(&building.parts, |part| &part.id).map_err(|problem| problem.within("parts"))?;
    let vet = |part: &Part| {
        pose(part.pose).and(structure(&part.structure))?;
        if building.rooms.iter().any(|room| room.id == part.id) { Err(twice(&part.id)) } else { Ok(()) }
    };
    for (index, part) in building.parts.iter().enumerate() {
        vet(part).map_err(|problem| problem.at_index(index).within("parts"))?;
    }
    Ok(())
}

pub(super) fn object(object: &Object) -> Result<(), Problem> {
    pose(object.pose).and(scale(object.scale)).and(personality(object.character.personality)).and(pins(&object.pins))
}

/// Checks all but its furniture.
pub(super) fn room(room: &Room) -> Result<(), Problem> {
    if room.size.is_some_and(|size| !size.to_array().iter().all(|&side| side > 0.0 && side <= LONGEST_SIDE)) {
        let message = format!("a room's `size` must be three lengths above zero, and at most {LONGEST_SIDE}");
        return Err(Problem::error(message).within("size"));
    }
    pose(room.pose).and(personality(room.character.personality))
}

#[inline]
pub(super) fn furniture(furniture: &Furniture) -> Result<(), Problem> {
    pose(furniture.pose)?;
    scale(furniture.scale)?;
    if furniture.pins.is_empty() { Ok(()) } else { pins(&furniture.pins) }
}

#[inline]
pub(super) fn pose(Pose { at, yaw }: Pose) -> Result<(), Problem> {
    if !at.abs().cmple(glam::DVec3::splat(FARTHEST)).all() {
        return Err(Problem::error(format!("`at` must be finite and within {FARTHEST:e} m of its origin")).within("at"));
    }
    if yaw.abs() <= 1e9 {
        Ok(())
    } else {
        Err(Problem::error("`yaw` must be a finite number of degrees, up to 1e9").within("yaw"))
    }
}

fn structure(structure: &Structure) -> Result<(), Problem> {
    if let Structure::Model { scale: factors, .. } = structure { scale(*factors) } else { Ok(()) }
}

#[inline]
fn scale(scale: Vec3) -> Result<(), Problem> {
    if scale.abs().to_array().iter().all(|factor| SCALES.contains(factor)) {
        return Ok(());
    }
    Err(Problem::error(format!("`scale` must be from {} to {} in size, and is {scale}", SCALES.start(), SCALES.end()))
        .within("scale"))
}

fn personality(Personality { clutter, cleanliness }: Personality) -> Result<(), Problem> {
    match [clutter, cleanliness].into_iter().flatten().find(|value| !(0.0..=1.0).contains(value)) {
        Some(value) => {
            Err(Problem::error(format!("a personality runs from 0 to 1, so it cannot be {value}"))
                .within("personality"))
        }
        None => Ok(()),
    }
}

fn pins(pins: &[Pin]) -> Result<(), Problem> {
    let mut ids = BTreeSet::new();
    for (index, pin) in pins.iter().enumerate() {
        let refusal = |cause| Problem::error(format!("a pin is wrong: {cause}")).at_index(index).within("pins");
        self::pin(pin, &mut ids).map_err(refusal)?;
    }
    Ok(())
}

/// `ids` are those of the objects that its owner's earlier pins decide.
fn pin<'a>(Pin { id, fate }: &'a Pin, ids: &mut BTreeSet<&'a Name>) -> Result<(), String> {
    let mut decided = vec![id];
    if let Fate::Kept { bundle, at, yaw } = fate {
        check_bundle(bundle)?;
        if !(at.abs().cmple(Vec3::splat(FARTHEST_PIN)).all() && yaw.abs() <= 1e9) {
            return Err(format!("`{id}` needs a finite pose, within the limit of {FARTHEST_PIN} m from its owner"));
        } else if bundle[0].id != *id {
            return Err(format!("`{id}` keeps another object, `{}`", bundle[0].id));
        }
        decided.extend(bundle[1..].iter().map(|thing| &thing.id));
    }
    match decided.into_iter().find(|id| !ids.insert(id)) {
        Some(id) => Err(format!("`{id}` is pinned twice")),
        None if ids.len() > MOST_PINNED => Err(format!("its owner pins more than the limit of {MOST_PINNED} objects")),
        None => Ok(()),
    }
}

#[inline]
pub(super) fn id(id: &str) -> Result<(), Problem> {
    if id.is_empty() || id.starts_with('@') || id.bytes().any(|byte| byte == b'/') {
        let problem = Problem::error(format!("`{id}` cannot be an id")).within("id");
        return Err(problem.hint("an id is not empty, has no `/` and does not begin with `@`"));
    }
    if id.len() > LONGEST_ID {
        return Err(Problem::error(format!("the id `{id:.60}...` is over {LONGEST_ID} bytes long")).within("id"));
    }
    if id == Batch::GROUND {
        return Err(Problem::error(format!("`{id}` is the id of the land")).hint("choose another").within("id"));
    }
    Ok(())
}

pub(super) fn twice(id: &str) -> Problem {
    Problem::error(format!("the id `{id}` is used twice")).hint("give each its own id").within("id")
}

/// The indices of `items` in the order of their ids, which must be well formed and differ.
pub(super) fn order<T>(items: &[T], id_of: impl Fn(&T) -> &Name) -> Result<Vec<usize>, Problem> {
    // Most ids differ in their first bytes, and numbers compare faster than text.
    let head = |id: &str| id.bytes().chain([0; 8]).take(8).fold(0, |head, byte| head << 8 | u64::from(byte));
    let mut sorted = Vec::with_capacity(items.len());
    for (index, name) in items.iter().map(|item| id_of(item).as_str()).enumerate() {
        id(name).map_err(|problem| problem.at_index(index))?;
        sorted.push((head(name), name, index));
    }
    sorted.sort_unstable();
    if let Some(&[_, (_, name, second)]) = sorted.array_windows().find(|[a, b]| (a.0, a.1) == (b.0, b.1)) {
        return Err(twice(name).at_index(second));
    }
    Ok(sorted.into_iter().map(|(.., index)| index).collect())
}
