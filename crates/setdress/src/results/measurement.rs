//! The levels of one model.

use std::{
    fmt,
    io::{self, Write},
};

use glam::{Mat3, Vec3};
use serde::Serialize;
use setdress_core::{
    geometry::Aabb,
    measure::{self, Level, Purpose},
};

use super::write_list;
use crate::{Axes, model::Model};

/// A model, measured as furniture. Its `Display` is a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Measurement {
    /// Of the scaled model.
    pub bounds: Aabb,
    /// Highest first, in the frame of the scaled model.
    pub levels: Vec<Level>,
}

/// The figures of one level, in an engine's units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figures {
    /// Above the model's lowest point.
    pub height: f32,
    /// Less its holes.
    pub area: f32,
    /// `None` under open sky.
    pub headroom: Option<f32>,
    /// Whether it is behind doors or in a drawer.
    pub enclosed: bool,
}

impl Measurement {
    /// `scale` turns the model's units into metres.
    pub fn new(model: &Model, scale: f32) -> Self {
        let mesh = model.mesh().mapped(Mat3::from_diagonal(Vec3::splat(scale)));
        Self { bounds: mesh.bounds(), levels: measure::levels(&mesh, Purpose::Host) }
    }

    /// Writes `{"size": [...], "levels": [...]}`.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"{{"size":{}"#, serde_json::to_string(&self.bounds.size().to_array())?)?;
        write_list(out, "levels", self.levels.iter().map(|level| self.figures(level, Axes::Gltf)))?;
        writeln!(out, "}}")
    }

    /// The model's size in an engine's axes and units.
    pub fn size(&self, axes: Axes) -> Vec3 {
        axes.scale(self.bounds.size() * axes.per_metre() as f32)
    }

    /// Those of one of its levels.
    pub fn figures(&self, level: &Level, axes: Axes) -> Figures {
        let Level { y, ref region, headroom, enclosed, .. } = *level;
        let unit = axes.per_metre() as f32;
        let headroom = headroom.map(|headroom| headroom * unit);
        Figures { height: (y - self.bounds.min.y) * unit, area: region.area() * unit * unit, headroom, enclosed }
    }
}

impl fmt::Display for Measurement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Vec3 { x, y, z } = self.bounds.size();
        writeln!(f, "{x:.3} m wide, {y:.3} m high, {z:.3} m deep")?;
        if self.levels.is_empty() {
            return writeln!(f, "no levels; if the size looks wrong, give `--scale`");
        }
        writeln!(f, "level    height       area  headroom")?;
        let mut numbers = 1..;
        for level in &self.levels {
            let Figures { height, area, headroom, enclosed } = self.figures(level, Axes::Gltf);
            let number = numbers.by_ref().take(usize::from(!enclosed)).next().map_or("-".into(), |n| n.to_string());
            let headroom = headroom.map_or("open".into(), |headroom| format!("{headroom:.3} m"));
            let note = [(level.main, "  top"), (enclosed, "  enclosed")].into_iter().find(|note| note.0);
            writeln!(f, "{number:>5} {height:7.3} m {area:7.3} m² {headroom:>9}{}", note.unwrap_or_default().1)?;
        }
        Ok(())
    }
}
