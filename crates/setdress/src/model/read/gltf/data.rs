//! From buffers through views to the numbers of an accessor. Each is read when first needed, and once.

use std::{borrow::Cow, collections::BTreeMap, rc::Rc};

use base64::Engine;
use setdress_core::Problem;

use super::{
    compression,
    document::{Accessor, Document, entry},
};
use crate::model::read::{Result, Source, require, without_drive};

/// The binary side of a document.
pub struct Data<'a, 's> {
    pub document: &'a Document,
    pub source: &'a mut Source<'s>,
    /// A GLB's own buffer.
    binary: &'a [u8],
    buffers: BTreeMap<usize, Cow<'a, [u8]>>,
    /// Views that were compressed.
    unpacked: BTreeMap<usize, Vec<u32>>,
    accessors: BTreeMap<usize, Rc<Rows>>,
}

/// An accessor's values, `width` to a row.
pub struct Rows {
    pub values: Vec<f32>,
    pub width: usize,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.values.len() / self.width
    }

    /// The first `N` values of a row. Any that it lacks are 1, as a colour's alpha is.
    pub fn row<const N: usize>(&self, row: usize) -> [f32; N] {
        std::array::from_fn(|column| if column < self.width { self.values[row * self.width + column] } else { 1.0 })
    }
}

/// What a `uri` field holds.
pub enum Uri {
    Embedded(Vec<u8>),
    Reference(String),
}

impl Uri {
    pub fn parse(uri: &str) -> Result<Self> {
        use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
        if !uri.starts_with("data:") {
            return Ok(Self::Reference(percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into()));
        }
        let lenient = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
        let decoder = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient);
        let bytes = uri.split_once(";base64,").and_then(|(_, text)| decoder.decode(text).ok());
        bytes.map(Self::Embedded).ok_or_else(|| Problem::error("a `data:` URI is not sound base64"))
    }
}

impl<'a, 's> Data<'a, 's> {
    pub fn new(document: &'a Document, binary: &'a [u8], source: &'a mut Source<'s>) -> Result<Self> {
        // A reference that leads out is refused even if nothing uses it.
        let uris =
            document.buffers.iter().map(|buffer| &buffer.uri).chain(document.images.iter().map(|image| &image.uri));
        for uri in uris.flatten().filter(|uri| !uri.starts_with("data:")) {
            if let (Uri::Reference(reference), false) = (Uri::parse(uri)?, source.home.is_trusted()) {
                source.locate(source.path, without_drive(&reference))?;
            }
        }
        let (buffers, unpacked, accessors) = Default::default();
        Ok(Self { document, source, binary, buffers, unpacked, accessors })
    }

    fn buffer(&mut self, index: usize, offset: u32, length: u32) -> Result<&[u8]> {
        let uri = &entry(&self.document.buffers, index, "buffer")?.uri;
        if !self.buffers.contains_key(&index) {
            let bytes = match uri.as_deref().map(Uri::parse).transpose()? {
                None => Cow::Borrowed(if index == 0 { self.binary } else { &[] }),
                Some(Uri::Embedded(bytes)) => bytes.into(),
                Some(Uri::Reference(reference)) => {
                    let path = self.source.locate(self.source.path, &reference)?;
                    let named = |cause: Problem| Problem::error(format!("buffer `{reference}`: {}", cause.message));
                    self.source.read(&path).map_err(named)?.into()
                }
            };
            self.buffers.insert(index, bytes);
        }
        self.buffers[&index].get(offset as usize..).and_then(|rest| rest.get(..length as usize)).ok_or_else(|| {
            let file = uri.as_ref().filter(|uri| !uri.starts_with("data:"));
            let name = file.map_or(index.to_string(), |uri| format!("`{uri}`"));
            Problem::error(format!("buffer {name} is cut short"))
        })
    }

    /// The bytes of a buffer view.
    pub fn view(&mut self, index: usize) -> Result<&[u8]> {
        let view = entry(&self.document.buffer_views, index, "buffer view")?;
        let Some(packed) = &view.extensions.meshopt else {
            return self.buffer(view.buffer, view.byte_offset, view.byte_length);
        };
        if !self.unpacked.contains_key(&index) {
            self.source.budget.bytes.spend(u64::from(packed.count) * u64::from(packed.byte_stride))?;
            let bytes = self.buffer(packed.buffer, packed.byte_offset, packed.byte_length)?;
            let corrupt = || Problem::error(format!("the meshopt data of buffer view {index} is corrupt"));
            let bytes = compression::meshopt(packed, bytes).ok_or_else(corrupt)?;
            self.unpacked.insert(index, bytes);
        }
        Ok(&bytemuck::cast_slice(&self.unpacked[&index])[..packed.count as usize * usize::from(packed.byte_stride)])
    }

    /// An accessor's values as finite numbers.
    pub fn rows(&mut self, index: usize) -> Result<Rc<Rows>> {
        if !self.accessors.contains_key(&index) {
            let values = self.values(index, |component, bytes| component.number(bytes))?;
            let rows = self.finish(index, values)?;
            self.accessors.insert(index, rows);
        }
        Ok(self.accessors[&index].clone())
    }

    /// Checks the values that were read for an accessor, and scales those that are normalised.
    pub fn finish(&self, index: usize, mut values: Vec<f32>) -> Result<Rc<Rows>> {
        let accessor = entry(&self.document.accessors, index, "accessor")?;
        let finite = values.iter().all(|value| value.is_finite());
        require(finite, || format!("accessor {index} holds a number that is not finite"))?;
        if accessor.normalized {
            let full = Component::of(accessor.component_type)?.full();
            values.iter_mut().for_each(|value| *value = (*value / full).max(-1.0));
        }
        Ok(Rc::new(Rows { values, width: width(accessor)? }))
    }

    /// An accessor's values as whole numbers.
    pub fn indices(&mut self, index: usize) -> Result<Vec<u32>> {
        self.values(index, Component::index)
    }

    fn values<T: Copy + Default>(&mut self, index: usize, read: impl Fn(Component, &[u8]) -> T) -> Result<Vec<T>> {
        let accessor = entry(&self.document.accessors, index, "accessor")?;
        let (component, width) = (Component::of(accessor.component_type)?, width(accessor)?);
        self.source.budget.bytes.spend(u64::from(accessor.count) * width as u64 * 4)?;
        let list = |view, offset, count, component, width| List { index, view, offset, count, component, width };
        let mut values = match accessor.buffer_view {
            Some(view) => self.list(list(view, accessor.byte_offset, accessor.count, component, width), &read)?,
            None => vec![T::default(); accessor.count as usize * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let misplaced = || Problem::error(format!("accessor {index} replaces a value that it does not have"));
            if sparse.count > accessor.count {
                return Err(misplaced());
            }
            let (at, new) = (&sparse.indices, &sparse.values);
            let places = list(at.buffer_view, at.byte_offset, sparse.count, Component::of(at.component_type)?, 1);
            let places = self.list(places, Component::index)?;
            let rows = self.list(list(new.buffer_view, new.byte_offset, sparse.count, component, width), &read)?;
            for (&place, row) in places.iter().zip(rows.chunks(width)) {
                values.chunks_exact_mut(width).nth(place as usize).ok_or_else(misplaced)?.copy_from_slice(row);
            }
        }
        Ok(values)
    }

    fn list<T>(&mut self, list: List, read: impl Fn(Component, &[u8]) -> T) -> Result<Vec<T>> {
        let List { index, view, offset, count, component, width } = list;
        let size = component.size();
        let stride =
            usize::from(entry(&self.document.buffer_views, view, "buffer view")?.byte_stride).max(size * width);
        let bytes = self.view(view)?.get(offset as usize..).unwrap_or_default();
        let fits = count == 0 || u64::from(count - 1) * stride as u64 + (size * width) as u64 <= bytes.len() as u64;
        require(fits, || format!("accessor {index} reaches past the end of its data"))?;
        let mut values = Vec::with_capacity(count as usize * width);
        for row in bytes.chunks(stride).take(count as usize) {
            values.extend((0..width).map(|column| read(component, &row[column * size..])));
        }
        Ok(values)
    }
}

/// Rows of numbers in a view, read for the accessor `index`.
struct List {
    index: usize,
    view: usize,
    offset: u32,
    count: u32,
    component: Component,
    width: usize,
}

/// How many values make one element.
pub fn width(accessor: &Accessor) -> Result<usize> {
    match accessor.r#type.as_str() {
        "SCALAR" => Ok(1),
        "VEC2" => Ok(2),
        "VEC3" => Ok(3),
        "VEC4" => Ok(4),
        "MAT4" => Ok(16),
        other => Err(Problem::error(format!("an accessor has the unexpected type `{other}`"))),
    }
}

/// How one number is stored.
#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn of(code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(Problem::error(format!("an accessor has the unknown component type {code}"))),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The value that stands for 1 when normalised.
    fn full(self) -> f32 {
        match self {
            Self::I8 => 127.0,
            Self::U8 => 255.0,
            Self::I16 => 32767.0,
            Self::U16 => 65535.0,
            Self::U32 => u32::MAX as f32,
            Self::F32 => 1.0,
        }
    }

    /// The bits of the number that `bytes` start with.
    fn index(self, bytes: &[u8]) -> u32 {
        match self.size() {
            1 => bytes[0].into(),
            2 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        }
    }

    fn number(self, bytes: &[u8]) -> f32 {
        let bits = self.index(bytes);
        match self {
            Self::I8 => (bits as i8).into(),
            Self::I16 => (bits as i16).into(),
            Self::U8 | Self::U16 | Self::U32 => bits as f32,
            Self::F32 => f32::from_bits(bits),
        }
    }
}
