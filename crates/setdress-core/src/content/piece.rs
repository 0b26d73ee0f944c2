//! Sets of pieces.

use std::{fmt, sync::Arc};

use glam::{Vec2, Vec3};

use crate::{Name, Origin, Problem, geometry::Mesh};

/// Pieces in one style.
#[derive(Clone, Debug, Default)]
pub struct Set {
    /// What rooms and rules call it.
    pub name: Name,
    /// In any order.
    pub pieces: Vec<Piece>,
}

/// A piece of furniture or a prop.
#[derive(Clone, Debug)]
pub struct Piece {
    /// A path such as `Product/Mug/Plain`.
    pub name: Name,
    /// Its triangles as authored.
    pub mesh: MeshSource,
    /// From authored units to metres, per authored axis.
    pub scale: Vec3,
    /// Which authored side is the front.
    pub front: Front,
    /// Extra words for `MATCH` to find.
    pub tags: Vec<Name>,
    /// Whether it can be picked up in a hand.
    pub handheld: bool,
    /// It hangs on a wall, so it is never a prop. It can be a host.
    pub wall_hung: bool,
    /// Neither host nor prop.
    pub legacy: bool,
    /// Given in place of measuring.
    pub levels: Option<Vec<DeclaredLevel>>,
    /// Where it is written.
    pub origin: Origin,
}

impl Piece {
    /// How far a piece may reach from its pivot, in metres.
    pub const FARTHEST: f32 = 1e6;

    /// A piece authored in metres and facing +Z, whose levels are measured.
    pub fn new(name: impl Into<Name>, mesh: impl Into<MeshSource>) -> Self {
        Self {
            name: name.into(),
            mesh: mesh.into(),
            scale: Vec3::ONE,
            front: Front::PosZ,
            tags: Vec::new(),
            handheld: false,
            wall_hung: false,
            legacy: false,
            levels: None,
            origin: Origin::default(),
        }
    }
}

/// The authored side that is a piece's front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Front {
    #[default]
    PosZ,
    PosX,
    NegZ,
    NegX,
}

/// A level that a set states. Lengths are metres, after the piece's scale.
#[derive(Clone, Debug, PartialEq)]
pub struct DeclaredLevel {
    /// Above the model's lowest point.
    pub height: f32,
    /// `(x, z)` from the model's pivot, along its authored axes. Default: the model's bounds.
    pub outline: Option<Vec<Vec2>>,
    /// Default: up to the next declared level overhead.
    pub headroom: Option<f32>,
}

/// Hands over a piece's triangles when they are needed, so that a run pays only for the pieces that it uses.
#[derive(Clone)]
pub struct MeshSource {
    load: Arc<dyn Fn() -> Result<Mesh, Problem> + Send + Sync>,
    notebook: Option<Arc<dyn Notebook>>,
}

/// Keeps what was measured of one model from run to run. The engine checks each page, so stale ones do no harm.
pub trait Notebook: fmt::Debug + Send + Sync {
    /// Any pages that it has on a topic.
    fn recall(&self, topic: u64) -> Vec<Vec<u8>>;

    /// Hears a page that has just been measured.
    fn note(&self, topic: u64, page: Vec<u8>);
}

impl MeshSource {
    /// `load` may be called a few times, and must give the same triangles each time.
    pub fn lazy(load: impl Fn() -> Result<Mesh, Problem> + Send + Sync + 'static) -> Self {
        Self { load: Arc::new(load), notebook: None }
    }

    /// Looks in `notebook` before it measures anything.
    #[must_use]
    pub fn noted_in(self, notebook: Arc<dyn Notebook>) -> Self {
        Self { notebook: Some(notebook), ..self }
    }

    /// The triangles as authored.
    pub fn load(&self) -> Result<Mesh, Problem> {
        (self.load)()
    }

    pub(crate) fn notebook(&self) -> Option<&Arc<dyn Notebook>> {
        self.notebook.as_ref()
    }
}

impl From<Mesh> for MeshSource {
    fn from(mesh: Mesh) -> Self {
        Self::lazy(move || Ok(mesh.clone()))
    }
}

impl fmt::Debug for MeshSource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("MeshSource")
    }
}
