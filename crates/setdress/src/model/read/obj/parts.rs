//! From polygons that index each attribute apart to triangles that share whole vertices.

use std::{collections::BTreeMap, sync::Arc};

use earcut::Earcut;
use glam::{DVec3, Vec3, Vec4};

use super::{Corner, Face, Listing, statements};
use crate::model::{
    Material, Part,
    read::{Allowance, Result, Source, allow, require},
};

/// The cosine of 40 degrees. Smoothed faces that meet more sharply keep their edge.
const CREASE: f32 = 0.766;

pub fn assemble(mut listing: Listing, materials: &[Arc<Material>], source: &mut Source) -> Result<Vec<Part>> {
    let faces = std::mem::take(&mut listing.faces);
    let mut all_corners = std::mem::take(&mut listing.corners);
    let listed = [(listing.positions.len(), "v"), (listing.uvs.len(), "vt"), (listing.normals.len(), "vn")];
    let mut smoothed = Latest::new(listing.positions.len());
    let mut vertices = Latest::new(listing.positions.len());
    let mut cutter = Cutter::default();
    // For each material and choice of attributes: the distinct corners, and triangles of them.
    let mut groups = BTreeMap::<_, (Vec<Corner>, Vec<[u32; 3]>)>::new();
    let (mut points, mut numbers, mut rest) = (Vec::new(), Vec::new(), &mut all_corners[..]);

    for face in faces {
        let corners;
        (corners, rest) = rest.split_at_mut(face.corners as usize);
        let on_line = |problem| statements::on_line(problem, source.path, face.line);
        corners.iter_mut().try_for_each(|corner| check(corner, listed)).map_err(on_line)?;
        points.clear();
        points.extend(corners.iter().map(|corner| listing.positions[corner.position as usize - 1].as_dvec3()));
        if face.smoothing != 0 && corners.iter().any(|corner| corner.normal == 0) {
            smooth(&face, normal(&points), corners, &mut smoothed, &mut listing.normals);
        }

        let has = |index: fn(&Corner) -> u32| corners.iter().all(|corner| index(corner) != 0);
        let key = (face.material, has(|corner| corner.uv), has(|corner| corner.normal));
        let (distinct, triangles) = groups.entry(key).or_default();
        numbers.clear();
        numbers.extend(corners.iter().map(|&corner| {
            let same = |&(group, other, _): &(_, Corner, u32)| other == corner && group == key;
            let new = || {
                distinct.push(corner);
                (key, corner, distinct.len() as u32 - 1)
            };
            vertices.find_or_add(corner.position, same, new).2
        }));
        let cut = cutter.cut(&points).map_err(on_line)?;
        triangles.extend(
            cut.as_chunks().0.iter().map(|triangle: &[u32; 3]| triangle.map(|corner| numbers[corner as usize])),
        );
    }

    let parts = groups.into_iter().filter(|(_, (_, triangles))| !triangles.is_empty());
    let parts = parts.map(|((material, has_uvs, has_normals), (corners, triangles))| {
        let only_if = |has: bool| corners.iter().take(if has { corners.len() } else { 0 });
        let colour = |corner: &Corner| listing.colours.get(corner.position as usize - 1).map_or(Vec4::ONE, linear);
        Part {
            positions: corners.iter().map(|corner| listing.positions[corner.position as usize - 1]).collect(),
            uvs: only_if(has_uvs).map(|corner| listing.uvs[corner.uv as usize - 1]).collect(),
            normals: only_if(has_normals).map(|corner| listing.normals[corner.normal as usize - 1]).collect(),
            colours: only_if(!listing.colours.is_empty()).map(colour).collect(),
            triangles,
            material: materials[material as usize].clone(),
            ..Part::default()
        }
    });
    Ok(parts.collect())
}

fn check(corner: &mut Corner, listed: [(usize, &str); 3]) -> Result<()> {
    for (index, (count, keyword)) in [&mut corner.position, &mut corner.uv, &mut corner.normal].into_iter().zip(listed)
    {
        // Some exporters write all three indices even when they list only positions.
        if count == 0 && keyword != "v" {
            *index = 0;
        }
        require(*index as usize <= count, || format!("a face uses `{keyword}` {index}, but there are only {count}"))?;
    }
    Ok(())
}

/// Gives each corner a normal that it shares with the faces of its group that lie nearly the same way.
fn smooth(
    face: &Face,
    normal: DVec3,
    corners: &mut [Corner],
    shared: &mut Latest<(u32, Vec3, u32)>,
    sums: &mut Vec<Vec3>,
) {
    let facing = normal.normalize_or_zero().as_vec3();
    for corner in corners {
        let near = |&(group, first, _): &(u32, Vec3, u32)| group == face.smoothing && first.dot(facing) > CREASE;
        let new = || {
            sums.push(Vec3::ZERO);
            (face.smoothing, facing, sums.len() as u32)
        };
        corner.normal = shared.find_or_add(corner.position, near, new).2;
        // Weighted by area, so that a narrow bevel does not bend the shading of a broad top.
        sums[corner.normal as usize - 1] += normal.as_vec3();
    }
}

/// At right angles to a polygon, and twice its area long.
fn normal(points: &[DVec3]) -> DVec3 {
    points[1..].windows(2).map(|pair| (pair[0] - points[0]).cross(pair[1] - points[0])).sum()
}

fn linear(srgb: &Vec3) -> Vec4 {
    setdress_kit::decoded(srgb.clamp(Vec3::ZERO, Vec3::ONE)).extend(1.0)
}

/// A list of entries for each position, latest first.
struct Latest<T> {
    /// Each link is an index into `entries`, counted from 1.
    heads: Vec<u32>,
    entries: Vec<(T, u32)>,
}

impl<T: Copy> Latest<T> {
    /// Looking no further keeps the tip of a fine cone cheap. A miss only costs a repeated vertex.
    const REACH: usize = 12;

    fn new(positions: usize) -> Self {
        Self { heads: vec![0; positions + 1], entries: Vec::new() }
    }

    fn find_or_add(&mut self, position: u32, fits: impl Fn(&T) -> bool, new: impl FnOnce() -> T) -> T {
        let head = &mut self.heads[position as usize];
        let follow = |link: u32| link.checked_sub(1).map(|index| &self.entries[index as usize]);
        let list = std::iter::successors(follow(*head), |(_, next)| follow(*next));
        if let Some(&(found, _)) = list.take(Self::REACH).find(|(entry, _)| fits(entry)) {
            return found;
        }
        let entry = new();
        self.entries.push((entry, *head));
        *head = self.entries.len() as u32;
        entry
    }
}

/// Cuts polygons, concave ones too, into triangles that face as they do.
struct Cutter {
    earcut: Earcut<f64>,
    corners: Vec<u32>,
    effort: Allowance,
}

impl Default for Cutter {
    fn default() -> Self {
        let effort = allow(1 << 28, "for the squares of its faces' corner counts");
        Self { earcut: Earcut::new(), corners: Vec::new(), effort }
    }
}

impl Cutter {
    /// Three indices into `points` for each triangle.
    fn cut(&mut self, points: &[DVec3]) -> Result<&[u32]> {
        match *points {
            [_, _, _] => return Ok(&[0, 1, 2]),
            // A diagonal lies outside when the triangles on it face opposite ways.
            [a, b, c, d] if normal(&[a, b, c]).dot(normal(&[a, c, d])) < 0.0 => return Ok(&[1, 2, 3, 1, 3, 0]),
            [_, _, _, _] => return Ok(&[0, 1, 2, 0, 2, 3]),
            _ => self.effort.spend((points.len() * points.len()) as u64)?,
        }
        let facing = normal(points);
        let up = facing.abs().max_position();
        let flat = points.iter().map(|point| [point[(up + 1) % 3], point[(up + 2) % 3]]);
        self.earcut.earcut(flat, &[], &mut self.corners);
        for triangle in self.corners.as_chunks_mut::<3>().0 {
            if normal(&triangle.map(|corner| points[corner as usize]))[up] * facing[up] < 0.0 {
                triangle.swap(1, 2);
            }
        }
        Ok(&self.corners)
    }
}
