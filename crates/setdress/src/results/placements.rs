//! Placements and diffs as JSON.

use std::{
    fmt::Write as _,
    io::{self, Write},
};

use glam::{DQuat, DVec3, Vec3};
#[cfg(feature = "threads")]
use rayon::prelude::*;
use serde::Serialize;
use setdress_core::{Batch, Diff, Dresser, Name, Placed, Placement, outdoors::Strand};

use super::{Entry, List, push_line, write_list};

/// Rooms or exteriors that are turned into text as one task. So few stay on the caller's thread.
const CHUNK: usize = 32;
/// How many have their text held at once.
const BATCH: usize = 16 * CHUNK;

struct Line<'a> {
    id: &'a str,
    kind: &'a str,
    set: &'a str,
    piece: &'a str,
    on: &'a str,
    transform: Transform,
    item: Option<&'a Name>,
    enclosed: bool,
    strand: Option<StrandText>,
    colour: Option<[f32; 3]>,
}

impl Entry for Line<'_> {
    /// Field by field, since serde would search each key of each line for letters to escape.
    fn push(&self, text: &mut Vec<u8>) {
        #[inline]
        fn field(text: &mut Vec<u8>, opening: &str, value: impl Serialize) {
            text.extend_from_slice(opening.as_bytes());
            value.push(text);
        }
        field(text, r#"{"id":"#, self.id);
        field(text, r#","kind":"#, self.kind);
        field(text, r#","set":"#, self.set);
        field(text, r#","piece":"#, self.piece);
        field(text, r#","on":"#, self.on);
        field(text, r#","position":"#, self.transform.position);
        field(text, r#","rotation":"#, self.transform.rotation);
        field(text, r#","scale":"#, self.transform.scale);
        self.item.iter().for_each(|item| field(text, r#","item":"#, item));
        if self.enclosed {
            field(text, r#","enclosed":"#, true);
        }
        self.strand.iter().for_each(|strand| field(text, r#","strand":"#, strand));
        self.colour.iter().for_each(|colour| field(text, r#","colour":"#, colour));
        text.push(b'}');
    }
}

#[derive(Serialize)]
struct StrandText {
    radius: f32,
    colour: [f32; 3],
    points: Vec<[f32; 3]>,
}

impl From<&Strand> for StrandText {
    fn from(Strand { points, radius, colour }: &Strand) -> Self {
        Self {
            radius: *radius,
            colour: colour.to_array(),
            points: points.iter().map(|&at| (at + 0.0).into()).collect(),
        }
    }
}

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
        let Placement { id, kind, set, piece, on, position, rotation, scale, item, enclosed, strand } = placement;
        let strand = strand.as_deref().map(Into::into);
        let transform = Transform::new((*position, *rotation), *scale);
        Self {
            id,
            kind: kind.name(),
            set,
            piece,
            on,
            transform,
            item: item.as_ref(),
            enclosed: *enclosed,
            strand,
            colour: None,
        }
    }
}

/// Writes the hash, and all that stands in what is entered. Memory does not grow with the number of placements.
pub fn write_placements(dresser: &Dresser, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"{{"format":1,"hash":"{:016x}""#, dresser.hash())?;
    let mut list = List::open(out, "placements")?;
    write_owned(&Vec::from_iter(dresser.rooms()), |room, text| fill(room.placements(), text), &mut list)?;
    write_owned(&Vec::from_iter(dresser.exteriors()), |exterior, text| fill(exterior.placements(), text), &mut list)?;
    write_owned(&Vec::from_iter(dresser.batches()), |batch, text| fill_plants(batch, text), &mut list)?;
    list.close()?;
    writeln!(out, "}}")
}

fn write_owned<T: Copy + Sync>(owners: &[T], fill: impl Fn(T, &mut Vec<u8>) + Sync, list: &mut List) -> io::Result<()> {
    let mut texts = vec![Vec::new(); BATCH / CHUNK];
    for batch in owners.chunks(BATCH) {
        let texts = &mut texts[..batch.len().div_ceil(CHUNK)];
        for_chunks(batch, texts, |(owners, shared)| {
            // Worked on apart, since the lengths of neighbouring texts share a cache line.
            let mut text = std::mem::take(shared);
            text.clear();
            owners.iter().for_each(|&owner| fill(owner, &mut text));
            *shared = text;
        });
        texts.iter().try_for_each(|text| list.write(text))?;
    }
    Ok(())
}

fn for_chunks<T: Sync>(owners: &[T], texts: &mut [Vec<u8>], work: impl Fn((&[T], &mut Vec<u8>)) + Sync) {
    #[cfg(feature = "threads")]
    if texts.len() > 1 {
        return owners.par_chunks(CHUNK).zip(texts).for_each(&work);
    }
    owners.chunks(CHUNK).zip(texts).for_each(work);
}

fn fill<'a>(placements: impl Iterator<Item = Placed<'a>>, text: &mut Vec<u8>) {
    let (mut id, mut on) = (String::new(), String::new());
    for placed in placements {
        id.clear();
        on.clear();
        write!(id, "{}", placed.id()).and(write!(on, "{}", placed.on())).expect("writing to a string cannot fail");
        let line = Line {
            id: &id,
            kind: placed.kind().name(),
            set: placed.set(),
            piece: &placed.piece().name,
            on: &on,
            transform: Transform::new(placed.transform(), placed.scale()),
            item: placed.item(),
            enclosed: placed.is_enclosed(),
            strand: placed.strand().map(|strand| (&**strand).into()),
            colour: None,
        };
        push_line(text, &line);
    }
}

/// Each plant or stem is a placement of its own.
fn fill_plants(batch: &Batch, text: &mut Vec<u8>) {
    let mut id = String::new();
    let mut add = |number: u32, transform, colour, strand| {
        id.clear();
        write!(id, "{}", batch.id_of(number)).expect("writing to a string cannot fail");
        let (id, kind, Batch { set, piece, on, .. }) = (&id, batch.kind.name(), batch);
        push_line(text, &Line { id, kind, set, piece, on, transform, item: None, enclosed: false, strand, colour });
    };
    for plant in &batch.plants {
        let (position, rotation, scale) = batch.transform(plant);
        add(plant.number, Transform::new((position, rotation), scale), Some(plant.colour().into()), None);
    }
    for (stem, number) in batch.stems.iter().zip(0..) {
        add(number, Transform::new((batch.origin, DQuat::IDENTITY), Vec3::ONE), None, Some((&stem).into()));
    }
}

/// Writes what an edit removed, added and moved, in the order in which a client applies them.
pub fn write_diff(diff: &Diff, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"{{"format":1"#)?;
    write_list(out, "removed", &diff.removed)?;
    write_list(out, "added", diff.added.iter().map(Line::from))?;
    write_list(out, "moved", diff.moved.iter().map(Line::from))?;
    if !diff.removed_batches.is_empty() || !diff.added_batches.is_empty() {
        write_list(out, "removed_batches", &diff.removed_batches)?;
        let mut list = List::open(out, "added_plants")?;
        write_owned(&Vec::from_iter(&diff.added_batches), |batch, text| fill_plants(batch, text), &mut list)?;
        list.close()?;
    }
    writeln!(out, "}}")
}
