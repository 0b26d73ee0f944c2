//! Reading model files: what the formats share.

mod gltf;
mod obj;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::Vec3;
use setdress_core::{Place, Problem};

use super::{Image, Model, Part, TRIANGLE_LIMIT, VERTEX_LIMIT};
use crate::{allowance::Allowance, home::Home};

type Result<T> = std::result::Result<T, Problem>;

/// The most bytes in one file.
const FILE_LIMIT: u64 = 256 << 20;

pub fn read(path: &Path, home: &Home) -> Result<(Model, Vec<Problem>)> {
    let mut source = Source { path, home, warnings: Vec::new(), budget: Budget::default() };
    let parts = read_parts(&mut source).map_err(|problem| match problem.place {
        Place::Nowhere => problem.in_file(path.display()),
        _ => problem,
    })?;
    Ok((Model { parts }, source.warnings))
}

fn read_parts(source: &mut Source) -> Result<Vec<Part>> {
    let read = match source.path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("gltf" | "glb") => gltf::read,
        Some("obj") => obj::read,
        _ => return Err(Problem::error("this is not a .gltf, .glb or .obj file").hint("export the model as glTF")),
    };
    let file = source.home.read(source.path, FILE_LIMIT)?;
    source.home.unpack(0)?;
    let mut parts = read(&file, source)?;
    let bytes =
        |part: &Part| size_of_val(&part.positions[..]) + size_of_val(&part.triangles[..]) + part.attribute_bytes();
    source.home.unpack(parts.iter().map(bytes).sum::<usize>() as u64)?;
    if parts.is_empty() {
        return Err(Problem::error("the model has no triangles"));
    }
    parts.iter_mut().for_each(mend_normals);
    Ok(parts)
}

/// Brings normals to unit length. One that has no direction takes that of a face.
fn mend_normals(part: &mut Part) {
    part.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    if !part.normals.contains(&Vec3::ZERO) {
        return;
    }
    for face in &part.triangles {
        let [a, b, c] = face.map(|corner| part.positions[corner as usize]);
        for &corner in face {
            let normal = &mut part.normals[corner as usize];
            *normal = normal.normalize_or((b - a).cross(c - a).normalize_or(Vec3::Y));
        }
    }
}

/// The model's file, and all that reading it has met so far.
struct Source<'a> {
    path: &'a Path,
    /// What references may not leave.
    home: &'a Home,
    warnings: Vec<Problem>,
    budget: Budget,
}

impl Source<'_> {
    /// The path that `reference` means in the file `from`.
    fn locate(&mut self, from: &Path, reference: &str) -> Result<PathBuf> {
        self.budget.references.spend(1)?;
        self.home.locate(Some(from), reference)
    }

    /// The bytes of a file that the model refers to.
    fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        let bytes = self.home.read(path, FILE_LIMIT)?;
        self.budget.bytes.spend(bytes.len() as u64)?;
        Ok(bytes.into_owned())
    }

    /// The image that `reference` means in the file `from`. If it is missing, that is only a warning.
    fn image(&mut self, from: &Path, reference: &str) -> Result<Option<Arc<Image>>> {
        let path = self.locate(from, without_drive(reference))?;
        if let Some(image) = self.home.image(&path) {
            return Ok(Some(Arc::new(image)));
        }
        self.warn(from, format!("the texture `{reference}` is missing"));
        Ok(None)
    }

    fn warn(&mut self, file: &Path, message: String) {
        /// More would bury the other messages of a run.
        const MOST: usize = 20;
        let warning = Problem::warning(message).in_file(file.display());
        if self.warnings.len() < MOST && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// Exporters often name a texture by its place on the author's Windows drive. Only its file name can be of use.
fn without_drive(reference: &str) -> &str {
    match reference.as_bytes() {
        [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic() => {
            reference.rsplit(['/', '\\']).next().unwrap_or(reference)
        }
        _ => reference,
    }
}

/// What one model may use. Each amount is spent before the work that it stands for.
struct Budget {
    triangles: Allowance,
    vertices: Allowance,
    bytes: Allowance,
    materials: Allowance,
    references: Allowance,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            triangles: allow(TRIANGLE_LIMIT, "triangles"),
            vertices: allow(VERTEX_LIMIT, "vertices"),
            bytes: allow(512 << 20, "bytes of data once unpacked"),
            materials: allow(100_000, "materials"),
            references: allow(10_000, "references to other files"),
        }
    }
}

fn allow(limit: u64, unit: &'static str) -> Allowance {
    Allowance::new("the model", limit, unit)
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Problem::error(otherwise())) }
}
