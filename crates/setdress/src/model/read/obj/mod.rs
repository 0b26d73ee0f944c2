//! Wavefront OBJ: polygons, with materials from .mtl files.

mod library;
mod parts;
mod statements;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::{Vec2, Vec3};
use setdress_core::Problem;
use statements::{numbers, words};

use super::{Result, Source, VERTEX_LIMIT, allow, require};
use crate::model::Part;

/// The most corners of one face. Cutting a tangled face into triangles takes far more than linear time.
const CORNER_LIMIT: usize = 4096;

/// What the file lists, as it lists it.
#[derive(Default)]
struct Listing {
    positions: Vec<Vec3>,
    /// sRGB, for as many of the positions as have one.
    colours: Vec<Vec3>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    /// Those of each face in turn.
    corners: Vec<Corner>,
    faces: Vec<Face>,
}

/// Indices into a listing, counted from 1. Zero is none.
#[derive(Clone, Copy, PartialEq)]
struct Corner {
    position: u32,
    uv: u32,
    normal: u32,
}

#[derive(Clone, Copy, Default)]
struct Face {
    line: u32,
    corners: u32,
    material: u32,
    /// Faces of one group are shaded as one surface. Zero is flat.
    smoothing: u32,
}

pub fn read(file: &[u8], source: &mut Source) -> Result<Vec<Part>> {
    let (mut listing, mut face) = (Listing::default(), Face::default());
    let (mut library, mut library_complete) = (library::Library::new(), true);
    let mut names = BTreeMap::from([(String::new(), 0)]);
    let mut uvs = allow(VERTEX_LIMIT, "texture coordinates");
    let mut normals = allow(VERTEX_LIMIT, "normals");
    let mut libraries = BTreeSet::new();
    statements::each(file, source.path, |line, keyword, rest| {
        match keyword {
            "v" => {
                source.budget.vertices.spend(1)?;
                let ([x, y, z, red, green, blue], count) = numbers(rest, 3)?;
                if count == 6 {
                    listing.colours.resize(listing.positions.len(), Vec3::ONE);
                    listing.colours.push(Vec3::new(red, green, blue));
                }
                listing.positions.push(Vec3::new(x, y, z));
            }
            "vt" => {
                uvs.spend(1)?;
                let ([u, v], _) = numbers(rest, 1)?;
                listing.uvs.push(Vec2::new(u, 1.0 - v));
            }
            "vn" => {
                normals.spend(1)?;
                listing.normals.push(numbers(rest, 3)?.0.into());
            }
            "f" => {
                let corners = listing.add_corners(rest)?;
                if corners >= 3 {
                    source.budget.triangles.spend(u64::from(corners) - 2)?;
                    listing.faces.push(Face { line, corners, ..face });
                } else {
                    // Old exporters write a loose edge as a face, but they finish the line.
                    let unfinished = !rest.is_empty() && file.ends_with(rest.as_bytes());
                    require(!unfinished, || "the file is cut short".into())?;
                    listing.corners.truncate(listing.corners.len() - corners as usize);
                }
            }
            "s" => face.smoothing = rest.parse().unwrap_or(u32::from(rest == "on")),
            "usemtl" => {
                if !names.contains_key(rest) {
                    source.budget.materials.spend(1)?;
                    names.insert(rest.into(), names.len() as u32);
                }
                face.material = names[rest];
            }
            "mtllib" if libraries.insert(rest.to_owned()) => {
                library_complete &= library::read(rest, &mut library, source)?
            }
            _ => {}
        }
        Ok(())
    })?;

    let mut materials = vec![Arc::default(); names.len()];
    for (name, index) in names {
        let material = library.remove(&name);
        if material.is_none() && library_complete && !library.is_empty() && !name.is_empty() {
            source.warn(source.path, format!("no material file defines `{name:.80}`"));
        }
        materials[index as usize] = Arc::new(material.unwrap_or_else(|| library::plain(&name)));
    }
    parts::assemble(listing, &materials, source)
}

impl Listing {
    /// Reads the corners of an `f` statement, and returns how many there are.
    fn add_corners(&mut self, text: &str) -> Result<u32> {
        let first = self.corners.len();
        for word in words(text).take(CORNER_LIMIT + 1) {
            let corner = self.corner(word);
            self.corners.push(corner.ok_or_else(|| Problem::error(format!("`{word:.40}` does not name a vertex")))?);
        }
        let count = self.corners.len() - first;
        require(count <= CORNER_LIMIT, || format!("a face passes the limit of {CORNER_LIMIT} corners"))?;
        Ok(count as u32)
    }

    /// Reads `v`, `v/vt`, `v//vn` or `v/vt/vn`. A negative index counts back from the latest.
    fn corner(&self, word: &str) -> Option<Corner> {
        let mut fields = word.as_bytes().split(|&byte| byte == b'/');
        let mut index = |listed: usize| {
            let whole = |digits: &[u8]| {
                digits
                    .iter()
                    .try_fold(0_u32, |sum, &digit| sum.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?))
            };
            match fields.next().unwrap_or_default() {
                [b'-', digits @ ..] => {
                    (listed as u32).checked_sub(whole(digits)?.checked_sub(1)?).filter(|&index| index > 0)
                }
                digits => whole(digits),
            }
        };
        let position = index(self.positions.len()).filter(|&index| index > 0)?;
        Some(Corner { position, uv: index(self.uvs.len())?, normal: index(self.normals.len())? })
    }
}
