//! The triangles of one primitive.

use std::rc::Rc;

use glam::{DAffine3, DMat3, DMat4, DVec3, Vec3, Vec4};
use setdress_core::Problem;

use super::{
    compression::Unpacked,
    data::{Data, Rows},
    document::{Document, Primitive, entry},
};
use crate::model::{
    Part,
    read::{Result, require},
};

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// At most how many triangles and vertices a primitive has. Points and lines have none.
pub fn size(primitive: &Primitive, document: &Document) -> Result<(u64, u64)> {
    let count = |accessor| entry(&document.accessors, accessor, "accessor").map(|accessor| u64::from(accessor.count));
    let Some(&positions) = primitive.attributes.get("POSITION") else { return Ok((0, 0)) };
    let corners = count(primitive.indices.unwrap_or(positions))?;
    let triangles = match primitive.mode.unwrap_or(TRIANGLES) {
        TRIANGLES => corners / 3,
        STRIP | FAN => corners.saturating_sub(2),
        _ => 0,
    };
    Ok((triangles, count(positions)?.min(triangles * 3)))
}

/// A primitive in its node's frame, with only the vertices that it uses.
pub struct Shape {
    pub part: Part,
    /// For a skinned shape, what its joints do to each vertex. They overrule the node's own frame.
    skinning: Vec<DAffine3>,
}

/// What a node and a material ask of a primitive.
pub struct Use<'a> {
    /// Of each morph target.
    pub weights: &'a [f32],
    /// Empty without a skin.
    pub joints: &'a [DMat4],
    /// The sets of texture coordinates to keep.
    pub uv_sets: [Option<u64>; 2],
}

/// Renumbers vertices in the order of their use. Primitives often share one long list, so the table is kept.
#[derive(Default)]
pub struct Renumbering(Vec<Option<u32>>);

impl Renumbering {
    /// Returns the old number of each new vertex.
    fn apply(&mut self, triangles: &mut [[u32; 3]], count: usize) -> Result<Vec<usize>> {
        self.0.resize(count.max(self.0.len()), None);
        let mut used = Vec::new();
        for corner in triangles.as_flattened_mut() {
            let old = *corner as usize;
            require(old < count, || format!("a triangle uses vertex {old}, but there are only {count}"))?;
            *corner = *self.0[old].get_or_insert_with(|| {
                used.push(old);
                used.len() as u32 - 1
            });
        }
        used.iter().for_each(|&old| self.0[old] = None);
        Ok(used)
    }
}

impl Shape {
    pub fn read(primitive: &Primitive, using: &Use, renumbering: &mut Renumbering, data: &mut Data) -> Result<Self> {
        let declared = size(primitive, data.document)?.0;
        let draco =
            primitive.extensions.draco.as_ref().map(|draco| Unpacked::new(draco, declared, data)).transpose()?;
        let attribute = |name: &str, data: &mut Data| {
            let Some(&accessor) = primitive.attributes.get(name) else { return Ok(None) };
            let unpacked = draco.as_ref().map_or(Ok(None), |draco| draco.rows(name, accessor, data))?;
            unpacked.map_or_else(|| data.rows(accessor), Ok).map(Some)
        };
        let positions = attribute("POSITION", data)?.filter(|rows| rows.width == 3);
        let positions = positions.ok_or_else(|| Problem::error("a POSITION does not have three coordinates"))?;
        let count = positions.len();
        let mut triangles = match (&draco, primitive.indices) {
            (Some(draco), _) => draco.triangles(),
            (None, Some(accessor)) => triangles(primitive, &data.indices(accessor)?),
            (None, None) => triangles(primitive, &(0..count as u32).collect::<Vec<_>>()),
        };
        require(triangles.len() as u64 <= declared, || "the indices of a primitive are not scalars".into())?;
        let used = renumbering.apply(&mut triangles, count)?;

        let complete = |name: &str, rows: Option<Rc<Rows>>| match rows {
            Some(rows) if rows.len() < count => Err(Problem::error(format!("some vertices have no {name}"))),
            rows => Ok(rows),
        };
        let attribute = |name: &str, data: &mut Data| complete(name, attribute(name, data)?);
        let mut uvs = |set: Option<u64>| set.map_or(Ok(None), |set| attribute(&format!("TEXCOORD_{set}"), data));
        let mut part = Part {
            uvs: gather(uvs(using.uv_sets[0])?, &used),
            second_uvs: gather(uvs(using.uv_sets[1])?, &used),
            positions: gather(Some(positions), &used),
            normals: gather(attribute("NORMAL", data)?, &used),
            tangents: gather(attribute("TANGENT", data)?, &used),
            colours: gather(attribute("COLOR_0", data)?, &used),
            triangles,
            ..Part::default()
        };

        for (target, &weight) in primitive.targets.iter().zip(using.weights) {
            data.source
                .budget
                .bytes
                .spend(size_of::<Vec3>() as u64 * if weight == 0.0 { 1 } else { used.len() as u64 })?;
            for (name, values) in [("POSITION", &mut part.positions), ("NORMAL", &mut part.normals)] {
                let Some(&accessor) = target.get(name).filter(|_| weight != 0.0) else { continue };
                let shifts: Vec<Vec3> = gather(complete("morph target", Some(data.rows(accessor)?))?, &used);
                values.iter_mut().zip(shifts).for_each(|(value, shift)| *value += shift * weight);
            }
        }

        let mut influences = Vec::new();
        for set in (0..4).filter(|_| !using.joints.is_empty()) {
            let joints = attribute(&format!("JOINTS_{set}"), data)?;
            influences.extend(joints.zip(attribute(&format!("WEIGHTS_{set}"), data)?));
        }
        let skinned = if influences.is_empty() { &[][..] } else { &used };
        data.source.budget.bytes.spend((skinned.len() * size_of::<DAffine3>()) as u64)?;
        let skinning = skinned.iter().map(|&vertex| blend(vertex, &influences, using.joints)).collect::<Result<_>>()?;
        Ok(Self { part, skinning })
    }

    /// Adds a copy to `whole`, which has the same attributes.
    pub fn place(&self, frame: DAffine3, whole: &mut Part) {
        let (part, first) = (&self.part, whole.positions.len() as u32);
        let frame_of = |vertex: usize| self.skinning.get(vertex).unwrap_or(&frame);
        let mirrored = frame_of(0).matrix3.determinant() < 0.0;
        let side = if mirrored { -1.0 } else { 1.0 };
        let positions = part.positions.iter().enumerate();
        whole.positions.extend(positions.map(|(vertex, &at)| frame_of(vertex).transform_point3(at.into()).as_vec3()));
        whole.normals.extend(part.normals.iter().enumerate().map(|(vertex, &normal)| {
            (cofactors(frame_of(vertex).matrix3) * DVec3::from(normal)).normalize_or_zero().as_vec3() * side
        }));
        whole.tangents.extend(part.tangents.iter().enumerate().map(|(vertex, tangent)| {
            let along = frame_of(vertex).transform_vector3(tangent.truncate().into()).normalize_or(DVec3::X);
            Vec4::from((along.as_vec3(), tangent.w.signum() * side))
        }));
        whole.uvs.extend(&part.uvs);
        whole.second_uvs.extend(&part.second_uvs);
        whole.colours.extend(&part.colours);
        let faces = part.triangles.iter().map(|&[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] });
        whole.triangles.extend(faces.map(|face| face.map(|corner| first + corner)));
    }
}

fn gather<const N: usize, T: From<[f32; N]>>(rows: Option<Rc<Rows>>, used: &[usize]) -> Vec<T> {
    rows.map_or(Vec::new(), |rows| used.iter().map(|&vertex| rows.row(vertex).into()).collect())
}

fn triangles(primitive: &Primitive, corners: &[u32]) -> Vec<[u32; 3]> {
    let mode = primitive.mode.unwrap_or(TRIANGLES);
    if mode == TRIANGLES {
        return corners.as_chunks().0.to_vec();
    }
    let faces = corners.windows(3).enumerate().map(|(step, three)| match (mode, step % 2) {
        (FAN, _) => [three[1], three[2], corners[0]],
        (_, 0) => [three[0], three[1], three[2]],
        _ => [three[0], three[2], three[1]],
    });
    // Strips are joined by repeating a vertex.
    faces.filter(|[a, b, c]| a != b && b != c && c != a).collect()
}

/// The weighted mean of the joints that pull on a vertex.
fn blend(vertex: usize, influences: &[(Rc<Rows>, Rc<Rows>)], joints: &[DMat4]) -> Result<DAffine3> {
    let (mut sum, mut total) = (DMat4::ZERO, 0.0);
    for (numbers, weights) in influences {
        for (joint, weight) in numbers.row::<4>(vertex).into_iter().zip(weights.row::<4>(vertex).map(f64::from)) {
            if weight > 0.0 {
                sum += *entry(joints, joint as usize, "joint")? * weight;
                total += weight;
            }
        }
    }
    Ok(DAffine3::from_mat4(if total > 0.0 { sum / total } else { joints[0] }))
}

/// Carries normals as the inverse transpose does, up to a factor, and also under a map that flattens.
fn cofactors(DMat3 { x_axis, y_axis, z_axis }: DMat3) -> DMat3 {
    DMat3::from_cols(y_axis.cross(z_axis), z_axis.cross(x_axis), x_axis.cross(y_axis))
}
