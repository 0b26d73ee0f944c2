//! Placements and diffs as JSON.

use std::{
    fmt::Write as _,
    io::{self, Write},
};

use glam::{DQuat, DVec3, Vec3};
#[cfg(feature = "threads")]
use rayon::prelude::*;
use serde::Serialize;
use setdress_core::{Diff, Dresser, Name, Placement, RoomView};

use super::{List, push_line, write_list};

/// Rooms that are turned into text as one task. So few stay on the caller's thread.
const CHUNK: usize = 32;
/// Rooms whose text is held at once.
const BATCH: usize = 16 * CHUNK;

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    kind: &'a str,
    set: &'a str,
    piece: &'a str,
    on: &'a str,
    #[serde(flatten)]
    transform: Transform,
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<&'a Name>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    enclosed: bool,
}

#[derive(Serialize)]
struct Transform {
    position: [f64; 3],
    rotation: [f64; 4],
    scale: [f32; 3],
}

impl Transform {
    fn new((position, rotation): (DVec3, DQuat), scale: Vec3) -> Self {
        // Adding zero turns -0 into 0.
        Self { position: (position + 0.0).into(), rotation: rotation.to_array().map(|n| n + 0.0), scale: scale.into() }
    }
}

impl<'a> From<&'a Placement> for Line<'a> {
    fn from(placement: &'a Placement) -> Self {
        let Placement { id, kind, set, piece, on, position, rotation, scale, item, enclosed, .. } = placement;
        let transform = Transform::new((*position, *rotation), *scale);
        Self { id, kind: kind.name(), set, piece, on, transform, item: item.as_ref(), enclosed: *enclosed }
    }
}

/// Writes the hash, and all that stands in the entered rooms. Memory does not grow with the number of rooms' props.
pub fn write_placements(dresser: &Dresser, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"{{"format":1,"hash":"{:016x}""#, dresser.hash())?;
    let mut list = List::open(out, "placements")?;
    let (rooms, mut texts): (Vec<_>, _) = (dresser.rooms().collect(), vec![Vec::new(); BATCH / CHUNK]);
    for batch in rooms.chunks(BATCH) {
        let texts = &mut texts[..batch.len().div_ceil(CHUNK)];
        fill_all(batch, texts);
        texts.iter().try_for_each(|text| list.write(text))?;
    }
    list.close()?;
    writeln!(out, "}}")
}

fn fill_all(rooms: &[RoomView], texts: &mut [Vec<u8>]) {
    #[cfg(feature = "threads")]
    if texts.len() > 1 {
        return rooms.par_chunks(CHUNK).zip(texts).for_each(fill);
    }
    rooms.chunks(CHUNK).zip(texts).for_each(fill);
}

fn fill((rooms, shared): (&[RoomView], &mut Vec<u8>)) {
    // Worked on apart, since the lengths of neighbouring texts share a cache line.
    let (mut text, mut id, mut on) = (std::mem::take(shared), String::new(), String::new());
    text.clear();
    for placed in rooms.iter().flat_map(|room| room.placements()) {
        id.clear();
        on.clear();
        write!(id, "{}", placed.id()).and(write!(on, "{}", placed.on())).expect("writing to a string cannot fail");
        let line = Line {
            id: &id,
            kind: placed.kind().name(),
            set: placed.set(),
            piece: &placed.piece().name,
            on: &on,
            transform: Transform::new(placed.transform(), placed.piece().scale),
            item: placed.item(),
            enclosed: placed.is_enclosed(),
        };
        push_line(&mut text, &line);
    }
    *shared = text;
}

/// Writes what an edit removed, added and moved, in the order in which a client applies them.
pub fn write_diff(diff: &Diff, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"{{"format":1"#)?;
    write_list(out, "removed", &diff.removed)?;
    write_list(out, "added", diff.added.iter().map(Line::from))?;
    write_list(out, "moved", diff.moved.iter().map(Line::from))?;
    writeln!(out, "}}")
}
