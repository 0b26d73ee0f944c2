//! The kit's geometry as models.

use std::sync::{Arc, LazyLock};

use setdress_kit::{Geometry, Swatch};

use crate::model::{Alpha, Material, Model, Part};

/// One for each swatch, shared by every model so that an export stores it once.
static MATERIALS: LazyLock<Vec<Arc<Material>>> =
    LazyLock::new(|| Swatch::ALL.iter().map(|&swatch| Arc::new(material(swatch))).collect());

fn material(swatch: Swatch) -> Material {
    let finish = swatch.finish();
    Material {
        name: format!("{swatch:?}"),
        colour: finish.colour.extend(finish.opacity),
        metallic: finish.metallic,
        roughness: finish.roughness,
        emissive: finish.colour * finish.glow,
        alpha: if finish.opacity < 1.0 { Alpha::Blend } else { Alpha::Opaque },
        ..Material::default()
    }
}

/// A kit piece, floor or wall, ready to draw.
pub(crate) fn model(geometry: &Geometry) -> Model {
    let parts = geometry.parts.iter().map(|part| Part {
        positions: part.positions.clone(),
        normals: part.normals.clone(),
        triangles: part.triangles.clone(),
        material: MATERIALS[part.swatch as usize].clone(),
        ..Part::default()
    });
    Model { parts: parts.collect() }
}
