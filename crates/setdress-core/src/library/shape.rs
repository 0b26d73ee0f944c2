//! What is measured of a piece. Each part is worked out once, when it is first needed.
//!
//! All of it is in the *piece's frame*: metres, the authored pivot, and turned so that the front is +Z.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

use super::{
    Listing,
    notes::{Answer, Notes},
    surface::{CARRIER_MARGIN, MARGIN, Surface},
};
use crate::{
    Problem,
    content::{Front, Piece},
    geometry::{Aabb, Mesh, Rect, Turn},
    measure::{self, Purpose},
    outdoors::massing::Massing,
    place::Body,
};

/// The longest side that a prop may have.
pub(crate) const PROP_LIMIT: f32 = 0.9;
/// The same outdoors.
const DECOR_LIMIT: f32 = 6.0;
/// How far a building or a free-standing object may reach from its pivot.
const WIDEST_STRUCTURE: f32 = 1000.0;
/// A piece that is modelled thinner than this is lifted to it, so that it does not flicker against what it lies on.
const THINNEST: f32 = 0.0002;
/// Whatever is this near to the bottom of a prop is something that it stands on.
const SOLE: f32 = 0.0031;

/// How many scales of one piece are remembered. Every drag of a handle in an editor brings a new one.
const MOST_SCALES: usize = 64;

/// What was measured at recent scales, by their bits.
#[derive(Debug, Default)]
struct ByScale<T>(Mutex<BTreeMap<[u32; 3], T>>);

impl<T: Clone> ByScale<T> {
    fn get(&self, scale: Vec3, measure: impl FnOnce() -> T) -> T {
        let (key, mut known) =
            (scale.to_array().map(f32::to_bits), self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if known.len() == MOST_SCALES && !known.contains_key(&key) {
            known.clear();
        }
        known.entry(key).or_insert_with(measure).clone()
    }
}

/// Every piece has one, used or not, so it is kept small.
#[derive(Debug, Default)]
pub(super) struct Measured {
    shape: OnceLock<Result<Box<Shape>, Box<Problem>>>,
    surfaces: OnceLock<Result<Box<[Surface]>, Box<Problem>>>,
}

#[derive(Debug)]
pub(crate) struct Shape {
    pub bounds: Aabb,
    pub body: Body,
    /// Where the authored mesh faces, once the piece's own scale has mirrored it.
    pub facing: Turn,
    pub mesh: Mesh,
    notes: Notes,
    bulk: OnceLock<Vec<Aabb>>,
    tray: OnceLock<Option<Surface>>,
    pitch: OnceLock<f32>,
    flat_ended: OnceLock<bool>,
    feet: OnceLock<Vec<Vec2>>,
    massings: ByScale<Arc<Massing>>,
    /// At stretches that are too great for scaling its plain surfaces.
    remeasured: ByScale<Vec<Surface>>,
}

impl Listing {
    #[inline]
    pub fn shape(&self) -> Result<&Shape, Problem> {
        self.measured
            .shape
            .get_or_init(|| Ok(self.load()?.into()))
            .as_deref()
            .map_err(|problem| Problem::clone(problem))
    }

    /// The shape of a piece that has been placed, and so has been loaded.
    #[inline]
    pub fn loaded(&self) -> &Shape {
        let Some(Ok(shape)) = self.measured.shape.get() else { unreachable!("a piece is loaded before it is placed") };
        shape
    }

    /// Highest first. A legacy piece has none.
    #[inline]
    pub fn surfaces(&self) -> Result<&[Surface], Problem> {
        let measure = || {
            let shape = self.shape()?;
            let levels = match &self.piece.levels {
                _ if self.piece.legacy => Vec::new(),
                Some(declared) => self.declared(declared, shape)?,
                None => return Ok(shape.surfaces(Vec3::ONE).into()),
            };
            Ok(levels.into_iter().map(|level| Surface::new(level, MARGIN)).collect())
        };
        self.measured.surfaces.get_or_init(measure).as_deref().map_err(|problem| Problem::clone(problem))
    }

    /// The surfaces of a copy that is stretched along the axes of the piece's frame.
    #[inline]
    pub fn stretched_surfaces(&self, stretch: Vec3) -> Result<Cow<'_, [Surface]>, Problem> {
        let surfaces = self.surfaces()?;
        if stretch == Vec3::ONE {
            return Ok(surfaces.into());
        }
        // Upside down, or at a very different size, other faces are the levels.
        let mild = stretch.y > 0.0 && stretch.abs().min_element() >= 0.4 && stretch.abs().max_element() <= 2.5;
        if mild || self.piece.legacy || self.piece.levels.is_some() {
            let upright = surfaces.iter().filter(|_| stretch.y > 0.0);
            return Ok(upright.map(|surface| surface.stretched(stretch)).collect());
        }
        Ok(self.loaded().remeasured.get(stretch, || self.loaded().surfaces(stretch)).into())
    }

    /// The massing of a copy that is scaled along its authored axes, and in those axes.
    pub fn massing(&self, scale: Vec3) -> Result<Arc<Massing>, Problem> {
        let shape = self.shape()?;
        let (facing, stretch) = shape.scaled(scale);
        if (shape.bounds.min * stretch).abs().max((shape.bounds.max * stretch).abs()).max_element() > WIDEST_STRUCTURE {
            let problem = Problem::error(format!(
                "`{}` reaches past the limit of {WIDEST_STRUCTURE} m from its pivot",
                self.piece.name
            ));
            return Err(problem.hint("check its `scale`"));
        }
        // A wood may have every tree at a size of its own, and measuring one takes as long as dressing a street.
        let is_mild = self.is_tree() || scale.min_element() >= 0.5 && scale.max_element() <= 1.5;
        if scale != Vec3::ONE && scale.min_element() > 0.0 && is_mild {
            let plain = self.massing(Vec3::ONE)?;
            if plain.walls.is_empty() {
                return Ok(stretched_solids(&plain, scale).into());
            }
        }
        Ok(shape.massings.get(scale, || {
            let mut massing = Massing::default();
            massing.attach(&shape.measure("massing", stretch, Massing::of_mesh), Vec3::ZERO, facing);
            massing.into()
        }))
    }

    /// Whether an outdoor rule can place it.
    pub fn can_be_decor(&self) -> Result<bool, Problem> {
        Ok(!self.piece.legacy && (self.shape()?.bounds.size().max_element() <= DECOR_LIMIT || self.is_tree()))
    }

    /// Where a loaded prop carries others.
    pub fn tray(&self) -> Option<&Surface> {
        let shape = self.loaded();
        let measure = || {
            let levels = match &self.piece.levels {
                Some(declared) => self.declared(declared, shape).ok()?,
                None => shape.measure("tray", Vec3::ONE, |mesh| measure::levels(mesh, Purpose::Carrier)),
            };
            levels.into_iter().find(|level| level.main).map(|level| Surface::new(level, CARRIER_MARGIN))
        };
        shape.tray.get_or_init(measure).as_ref()
    }

    #[inline]
    pub fn can_be_prop(&self) -> Result<bool, Problem> {
        // A size typed as 0.9 must pass, whatever rounding does to it.
        Ok(!self.piece.wall_hung
            && !self.piece.legacy
            && self.shape()?.bounds.size().max_element() <= PROP_LIMIT + 1e-5)
    }

    fn load(&self) -> Result<Shape, Problem> {
        let piece = &self.piece;
        let refuse = |cause| Err(Problem::error(format!("the piece `{}` {cause}", piece.name)).at(&piece.origin));
        let front = match piece.front {
            Front::PosZ => Vec2::Y,
            Front::PosX => Vec2::X,
            Front::NegZ => Vec2::NEG_Y,
            Front::NegX => Vec2::NEG_X,
        };
        let facing = Turn::facing(front * piece.scale.xz().signum());
        let axes = Mat3::from_diagonal(piece.scale).to_cols_array_2d().map(|axis| facing.inverse() * Vec3::from(axis));
        let mesh = piece.mesh.load()?.mapped(Mat3::from_cols(axes[0], axes[1], axes[2]));
        if mesh.opaque.iter().chain(&mesh.glass).flatten().any(|&index| index as usize >= mesh.positions.len()) {
            return refuse("has a triangle whose corner is not among its positions");
        }
        if !mesh.positions.iter().all(|position| position.abs().cmple(Vec3::splat(Piece::FARTHEST)).all()) {
            return refuse("has a position that is not finite, or is over 1,000 km from its pivot");
        }
        let mut bounds = mesh.bounds();
        if bounds.is_empty() {
            return refuse("has no triangles");
        }
        bounds.min.y = bounds.min.y.min(bounds.max.y - THINNEST);
        let round = corner_radius(&mesh, bounds.plan());
        let body = Body { core: bounds.plan().size() * 0.5 - round, round, height: bounds.size().y };
        Ok(Shape {
            bounds,
            body,
            facing,
            notes: Notes::new(piece, &mesh),
            mesh,
            bulk: OnceLock::new(),
            tray: OnceLock::new(),
            pitch: OnceLock::new(),
            flat_ended: OnceLock::new(),
            feet: OnceLock::new(),
            massings: ByScale::default(),
            remeasured: ByScale::default(),
        })
    }
}

impl Shape {
    /// Boxes that cover the piece, those with the highest tops first.
    pub fn bulk(&self) -> &[Aabb] {
        self.bulk.get_or_init(|| {
            let mut boxes = self.measure("bulk", Vec3::ONE, measure::bulk);
            boxes.sort_by(|a, b| b.max.y.total_cmp(&a.max.y));
            boxes
        })
    }

    /// How far above the piece a copy of it rests.
    pub fn pitch(&self) -> f32 {
        *self.pitch.get_or_init(|| self.measure("pitch", Vec3::ONE, measure::pitch))
    }

    /// For a copy that is scaled along its authored axes: where it faces, and its stretch in the piece's frame.
    #[inline]
    pub fn scaled(&self, Vec3 { x, y, z }: Vec3) -> (Turn, Vec3) {
        let (across, along) = if self.facing.front().x == 0.0 { (x, z) } else { (z, x) };
        // A mirror along the front makes the piece face the other way.
        (
            if along < 0.0 { self.facing * Turn::HALF } else { self.facing },
            Vec3::new(across * along.signum(), y, along.abs()),
        )
    }

    /// Where a line is tied to such a copy, along its authored axes: under its tip, or on a tall pole below its flag.
    pub fn hitch(&self, scale: Vec3) -> Vec3 {
        let (facing, stretch) = self.scaled(scale);
        let tip = self
            .mesh
            .triangles()
            .flatten()
            .map(|point| point * stretch)
            .max_by(|a, b| a.y.total_cmp(&b.y))
            .unwrap_or_default();
        let height = (self.body.height * stretch.y).abs();
        facing * tip - Vec3::Y * if height > 4.0 { height * 0.35 } else { height.min(0.5) * 0.15 }
    }

    /// Whether its top and bottom are flat out to its edges, so that it can lean on one edge.
    pub fn is_flat_ended(&self) -> bool {
        let is_flat = |y: f32| {
            let cap = Rect::around(
                self.mesh.triangles().flatten().filter(|point| (point.y - y).abs() < 0.001).map(|point| point.xz()),
            );
            cap.grown(Vec2::splat(0.02)).holds(self.bounds.plan())
        };
        *self
            .flat_ended
            .get_or_init(|| self.body.round < 0.04 && is_flat(self.bounds.min.y) && is_flat(self.bounds.max.y))
    }

    /// The corners that it stands on and their middle, in plan from the middle of its bounds.
    pub fn feet(&self) -> &[Vec2] {
        self.feet.get_or_init(|| {
            let low = self.mesh.positions.iter().filter(|point| point.y <= self.bounds.min.y + SOLE);
            let mut feet: Vec<Vec2> = low.map(|point| point.xz() - self.bounds.plan().centre()).collect();
            feet.push(feet.iter().sum::<Vec2>() / feet.len().max(1) as f32);
            feet.sort_by_key(|foot| foot.to_array().map(f32::to_bits));
            feet.dedup();
            feet
        })
    }

    /// Whether it stands like a book: thin, with its spine to the front.
    pub fn is_bookish(&self) -> bool {
        let size = self.bounds.size();
        size.x < 0.4 * size.y && size.x < 0.5 * size.z
    }

    /// Those of a copy that is a host.
    fn surfaces(&self, stretch: Vec3) -> Vec<Surface> {
        let (levels, decks) = self.measure("levels", stretch, |mesh| measure::levels_and_decks(mesh, Purpose::Host));
        levels.into_iter().zip(decks).map(|(level, deck)| Surface::of_host(level, deck)).collect()
    }

    /// What `measure` says of a stretched copy, unless that has been noted.
    fn measure<T: Answer>(&self, question: &str, stretch: Vec3, measure: impl FnOnce(&Mesh) -> T) -> T {
        let bounds = Aabb::around([self.bounds.min * stretch, self.bounds.max * stretch]);
        self.notes.answer(question, stretch, bounds, || {
            if stretch == Vec3::ONE {
                measure(&self.mesh)
            } else {
                measure(&self.mesh.clone().mapped(Mat3::from_diagonal(stretch)))
            }
        })
    }
}

/// The greatest radius that the corners of `bounds` can be rounded by and still hold the mesh.
fn corner_radius(mesh: &Mesh, bounds: Rect) -> f32 {
    let allowed = |point: Vec3| {
        let Vec2 { x: a, y: b } = (point.xz() - bounds.min).min(bounds.max - point.xz());
        // The root of (r - a)² + (r - b)² = r² whose arc passes through the point.
        a + b + (2.0 * a * b).sqrt()
    };
    mesh.triangles().flatten().map(allowed).fold(bounds.size().min_element() * 0.5, f32::min)
}

/// A massing that has only solids, stretched by positive factors.
fn stretched_solids(massing: &Massing, stretch: Vec3) -> Massing {
    let mut massing = massing.clone();
    for solid in &mut massing.solids {
        solid.heights = solid.heights.map(|y| y * stretch.y);
        solid.region.rings.iter_mut().flatten().for_each(|point| *point *= stretch.xz());
    }
    massing
}
