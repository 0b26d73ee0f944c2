//! Placements, as columns of numbers and as Python records. Both have the order of the command line's JSON.

use std::sync::Arc;

use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyTuple, PyType},
};
use setdress::{
    Axes, Batch, Diff, Dresser, Kind, PieceId, Placement,
    glam::{DQuat, DVec3, Vec3},
    outdoors::Strand,
};

use crate::arrays::Rows;

type Transform = (DVec3, DQuat, Vec3);

/// The number, the transform, and the colour or else the geometry, of each plant or stem.
fn growth(batch: &Batch) -> impl Iterator<Item = (u32, Transform, Option<Vec3>, Option<Strand>)> {
    let plants = batch.plants.iter().map(|plant| (plant.number, batch.transform(plant), Some(plant.colour()), None));
    let rooted = (batch.origin, DQuat::IDENTITY, Vec3::ONE);
    plants.chain(batch.stems.iter().zip(0..).map(move |(stem, number)| (number, rooted, None, Some(stem))))
}

/// Becomes a dict of arrays.
#[derive(IntoPyObject)]
pub struct Columns {
    positions: Rows<f64, 3>,
    rotations: Rows<f64, 4>,
    scales: Rows<f32, 3>,
    piece_indices: Rows<u32, 1>,
    kind_indices: Rows<u8, 1>,
    colours: Rows<f32, 3>,
}

impl Columns {
    pub fn new(dresser: &Dresser, axes: Axes) -> Self {
        let totals = dresser.totals();
        let count = totals.placements + totals.plants;
        let mut columns = Self {
            positions: Rows(Vec::with_capacity(count)),
            rotations: Rows(Vec::with_capacity(count)),
            scales: Rows(Vec::with_capacity(count)),
            piece_indices: Rows(Vec::with_capacity(count)),
            kind_indices: Rows(Vec::with_capacity(count)),
            colours: Rows(Vec::with_capacity(count)),
        };
        // Generated geometry comes after the library's pieces.
        let generated = dresser.library().pieces().count();
        let mut push = |transform, piece: Option<PieceId>, kind: Kind, colour: Option<Vec3>| {
            let (position, rotation, scale) = axes.transform(transform);
            columns.positions.0.push(position.into());
            columns.rotations.0.push(rotation.into());
            columns.scales.0.push(scale.into());
            columns.piece_indices.0.push([piece.map_or(generated, PieceId::index) as u32]);
            columns.kind_indices.0.push([kind as u8]);
            columns.colours.0.push(colour.unwrap_or(Vec3::ONE).into());
        };
        dresser.placements().for_each(|placed| {
            let (position, rotation) = placed.transform();
            push((position, rotation, placed.scale()), placed.piece_id(), placed.kind(), None);
        });
        for batch in dresser.batches() {
            growth(batch).for_each(|(_, transform, colour, _)| push(transform, batch.piece_id, batch.kind, colour));
        }
        columns
    }
}

/// Becomes a `setdress.Placement`.
pub struct Record {
    placement: Placement,
    colour: Option<Vec3>,
    axes: Axes,
}

pub fn records(dresser: &Dresser, axes: Axes) -> Vec<Record> {
    placed(dresser.placements().map(Placement::from), axes).chain(planted(dresser.batches(), axes)).collect()
}

/// Removed, added, moved, removed batches and added plants.
pub type Changes = (Vec<String>, Vec<Record>, Vec<Record>, Vec<String>, Vec<Record>);

pub fn changes(Diff { added, moved, removed, removed_batches, added_batches }: Diff, axes: Axes) -> Changes {
    let [added, moved] = [added, moved].map(|list| placed(list.into_iter(), axes).collect());
    (removed, added, moved, removed_batches, planted(added_batches.iter(), axes).collect())
}

fn placed(placements: impl Iterator<Item = Placement>, axes: Axes) -> impl Iterator<Item = Record> {
    placements.map(move |placement| Record { placement, colour: None, axes })
}

fn planted<'a>(batches: impl Iterator<Item = &'a Arc<Batch>>, axes: Axes) -> impl Iterator<Item = Record> {
    batches.flat_map(move |batch| {
        growth(batch).map(move |(number, (position, rotation, scale), colour, stem)| {
            let placement = Placement {
                id: batch.id_of(number).to_string(),
                kind: batch.kind,
                set: batch.set.clone(),
                piece: batch.piece.clone(),
                on: batch.on.to_string(),
                position,
                rotation,
                scale,
                item: None,
                enclosed: false,
                strand: stem.map(Arc::new),
            };
            Record { placement, colour, axes }
        })
    })
}

impl<'py> IntoPyObject<'py> for Record {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let Placement { id, kind, set, piece, on, position, rotation, scale, item, enclosed, strand } = self.placement;
        let (position, rotation, scale) = self.axes.transform((position, rotation, scale));
        CLASS.import(py, "setdress._records", "Placement")?.call1((
            id,
            kind.name(),
            set.as_str(),
            piece.as_str(),
            on,
            point(position),
            (rotation.x + 0.0, rotation.y + 0.0, rotation.z + 0.0, rotation.w + 0.0),
            point(scale.as_dvec3()),
            item.as_deref(),
            enclosed,
            self.colour.map(|colour| point(colour.as_dvec3())),
            strand.map(|strand| strand_record(py, &strand, self.axes)).transpose()?,
        ))
    }
}

fn strand_record<'py>(py: Python<'py>, strand: &Strand, axes: Axes) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let points = PyTuple::new(py, strand.points.iter().map(|at| point(axes.point(at.as_dvec3()))))?;
    let fields = (f64::from(strand.radius) * axes.per_metre(), point(strand.colour.as_dvec3()), points);
    CLASS.import(py, "setdress._records", "Strand")?.call1(fields)
}

/// Adding zero turns -0 into 0.
pub fn point(vector: DVec3) -> (f64, f64, f64) {
    (vector + 0.0).into()
}
