//! The two ways that glTF compresses geometry.

use std::rc::Rc;

use bytemuck::cast_slice_mut;
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use setdress_core::Problem;

use super::{
    data::{self, Data, Rows},
    document::{Draco, Meshopt, entry},
};
use crate::model::read::Result;

/// Unpacks a buffer view, padded to whole words so that its bytes can be seen as any narrower type.
///
/// The decoders trust their sizes, so each arm admits only what the extension allows.
pub fn meshopt(view: &Meshopt, packed: &[u8]) -> Option<Vec<u32>> {
    let (count, stride) = (view.count as usize, usize::from(view.byte_stride));
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    let bytes = &mut cast_slice_mut::<_, u8>(&mut words)[..count * stride];
    match (view.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
            vertexcodec::decode_vertex_buffer(bytes, count, stride, packed).ok()?
        }
        ("TRIANGLES", 2) if count % 3 == 0 => {
            indexcodec::decode_index_buffer::<u16>(cast_slice_mut(bytes), packed).ok()?
        }
        ("TRIANGLES", 4) if count % 3 == 0 => {
            indexcodec::decode_index_buffer::<u32>(cast_slice_mut(bytes), packed).ok()?
        }
        ("INDICES", 2) => indexcodec::decode_index_sequence::<u16>(cast_slice_mut(bytes), packed).ok()?,
        ("INDICES", 4) => indexcodec::decode_index_sequence::<u32>(cast_slice_mut(bytes), packed).ok()?,
        _ => return None,
    }
    match (view.filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => vertexfilter::decode_filter_oct8(cast_slice_mut(bytes)),
        ("OCTAHEDRAL", 8) => vertexfilter::decode_filter_oct16(cast_slice_mut(bytes)),
        ("QUATERNION", 8) => vertexfilter::decode_filter_quat(cast_slice_mut(bytes)),
        ("EXPONENTIAL", _) if stride % 4 == 0 => vertexfilter::decode_filter_exp(cast_slice_mut(bytes)),
        ("COLOR", 4) => vertexfilter::decode_filter_color8(bytes),
        ("COLOR", 8) => vertexfilter::decode_filter_color16(cast_slice_mut(bytes)),
        _ => return None,
    }
    Some(words)
}

/// A primitive that Draco has unpacked.
pub struct Unpacked<'a> {
    layout: &'a Draco,
    mesh: draco_core::Mesh,
}

impl<'a> Unpacked<'a> {
    /// Refuses a stream with more than the `triangles` that its primitive declares, which the budget has allowed for.
    pub fn new(layout: &'a Draco, triangles: u64, data: &mut Data) -> Result<Self> {
        /// Three vertices of a triangle, with more attributes than any model has.
        const BYTES_PER_TRIANGLE: u64 = 1024;
        let bytes = (triangles * BYTES_PER_TRIANGLE).min(data.source.budget.bytes.left());
        let limits = DecodeLimits::default().with_max_faces(triangles).with_max_decoded_bytes(bytes);
        let view = layout.buffer_view;
        let packed = data.view(view)?;
        let (length, mut mesh) = (packed.len(), draco_core::Mesh::new());
        MeshDecoder::new().decode(&mut DecoderBuffer::new(packed).with_limits(limits), &mut mesh).map_err(|error| {
            let cause = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
            Problem::error(format!("the Draco data of buffer view {view} is corrupt: {cause}"))
        })?;
        data.source.budget.bytes.spend(length as u64)?;
        Ok(Self { layout, mesh })
    }

    pub fn triangles(&self) -> Vec<[u32; 3]> {
        self.mesh.faces().iter().map(|face| face.map(|corner| corner.0)).collect()
    }

    /// The attribute `name`, which the accessor `index` describes, if it is among those compressed.
    pub fn rows(&self, name: &str, index: usize, data: &mut Data) -> Result<Option<Rc<Rows>>> {
        let Some(&id) = self.layout.attributes.get(name) else { return Ok(None) };
        let attribute = u32::try_from(id).ok().and_then(|id| self.mesh.attribute_by_unique_id(id));
        let attribute = attribute.ok_or_else(|| Problem::error(format!("the Draco data has no {name}")))?;
        let width = data::width(entry(&data.document.accessors, index, "accessor")?)?;
        data.source.budget.bytes.spend(self.mesh.num_points() as u64 * width as u64 * 4)?;
        data.finish(index, attribute.read_f32s(self.mesh.num_points(), width)).map(Some)
    }
}
