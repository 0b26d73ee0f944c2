//! Plants, as batches for instanced drawing.

use std::{ffi::c_char, ptr, sync::Arc};

use setdress::{
    Batch,
    glam::{DQuat, Vec3},
    stage::Stage,
};

use crate::{
    models::{SetdressModel, stored_model},
    owned::{Store, hand_over},
    placements::piece_number,
    problems::{Result, SetdressProblem, attempt},
    world::{Session, SetdressWorld},
};

/// One copy of a batch's model.
#[repr(C)]
pub struct SetdressPlant {
    /// From the batch's origin.
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
    /// Linear RGB, which multiplies the model's colours.
    pub colour: [f32; 3],
}

/// The plants of one rule and one piece, in 16 m of land or on one building or object: one instanced draw.
#[repr(C)]
pub struct SetdressBatch {
    /// Stable. Diffs name it by this.
    pub id: *const c_char,
    /// "tree", "grass", "flower", "reed", "lily", "ivy" or "moss".
    pub kind: *const c_char,
    /// The id of its building or object, or "#ground".
    pub on: *const c_char,
    pub origin: [f64; 3],
    /// A box that holds every vertex, from the origin.
    pub min: [f32; 3],
    pub max: [f32; 3],
    /// An index into setdress_pieces. Stems have SETDRESS_NO_PIECE, and are one copy of `model`.
    pub piece: u32,
    /// NULL if it has a piece, or if details were not asked for.
    pub model: *const SetdressModel,
    pub count: usize,
    pub plants: *const SetdressPlant,
}

/// Batches, in a stable order.
#[repr(C)]
pub struct SetdressBatches {
    pub count: usize,
    pub batches: *const SetdressBatch,
}

impl Session {
    pub fn batches<'a>(
        &self,
        store: &mut Store,
        all: impl IntoIterator<Item = &'a Arc<Batch>>,
        details: bool,
    ) -> Result<SetdressBatches> {
        let batches = all.into_iter().map(|batch| self.batch(store, batch, details)).collect::<Result<Vec<_>>>()?;
        Ok(SetdressBatches { count: batches.len(), batches: store.array(batches) })
    }

    fn batch(&self, store: &mut Store, batch: &Arc<Batch>, details: bool) -> Result<SetdressBatch> {
        let axes = self.axes;
        let point = |point: Vec3| axes.point(point.as_dvec3()).as_vec3();
        let copy = |(position, rotation, scale, colour): (Vec3, DQuat, Vec3, Vec3)| SetdressPlant {
            position: point(position).into(),
            rotation: axes.rotation(rotation).to_array().map(|number| number as f32),
            scale: axes.scale(scale).into(),
            colour: colour.into(),
        };
        let plants = Vec::from_iter(batch.copies().map(copy));

        let mut model = ptr::null();
        if details && batch.piece_id.is_none() {
            model = stored_model(store, &Stage::of_batch(self.world.assets(), batch)?.nodes[0].model, axes);
        }
        let [id, kind, on] = [&batch.id, batch.kind.name(), &batch.on].map(|text| store.text(text));
        let [low, high] = [batch.bounds.min, batch.bounds.max].map(point);
        Ok(SetdressBatch {
            id,
            kind,
            on,
            origin: axes.point(batch.origin).into(),
            min: low.min(high).into(),
            max: low.max(high).into(),
            piece: piece_number(batch.piece_id),
            model,
            count: plants.len(),
            plants: store.array(plants),
        })
    }
}

/// Every plant, once the outdoors is entered. Without `details`, the models of stems are not built.
#[unsafe(no_mangle)]
pub extern "C" fn setdress_plants(
    world: Option<&SetdressWorld>,
    details: bool,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressBatches {
    attempt(error, || {
        let session = Session::of(world)?;
        hand_over(|store| session.batches(store, session.world.batches(), details))
    })
}
