//! The setdress engine. Plain data goes in and placements come out: no files, clock or globals.
//!
//! Lengths are metres, +Y is up, the frame is right-handed and a piece's front is +Z.
//! A `Vec2` is a point in plan, `(x, z)`.
//!
//! ```
//! use setdress_core::{Dresser, Library, content::*, geometry::*, glam::vec3, scene::*};
//!
//! let block = |x, y, z| Mesh::cuboid(Aabb { min: vec3(0.0, 0.0, 0.0), max: vec3(x, y, z) });
//! let pieces = vec![Piece::new("Desk", block(1.6, 0.75, 0.8)), Piece::new("Product/Mug", block(0.1, 0.1, 0.1))];
//! let rule = Rule { count: Count::exactly(2), props: vec![Prop::new("Product/Mug")], ..Rule::new("desk", ["Desk"]) };
//! let library = Library::new([Mod {
//!     sets: vec![Set { name: "mine".into(), pieces }],
//!     dressings: vec![Dressing { statements: vec![Statement::Define(rule)], ..Dressing::default() }],
//!     ..Mod::default()
//! }])?;
//!
//! let furniture = vec![Furniture::new("desk", "Desk", [1.0, 0.0, 1.0], 0.0)];
//! let rooms = vec![Room { id: "study".into(), furniture, ..Room::default() }];
//! let scene = Scene { seed: 1, buildings: vec![Building { id: "house".into(), rooms, ..Building::default() }], ..Scene::default() };
//!
//! let ids: Vec<_> = Dresser::new(library, scene)?.placements().map(|placed| placed.id().to_string()).collect();
//! assert_eq!(ids, ["house/study/desk/desk:Product/Mug#0", "house/study/desk/desk:Product/Mug#1"]);
//! # Ok::<(), setdress_core::Problem>(())
//! ```

mod arrange;
mod check;
pub mod content;
mod dresser;
pub mod explain;
pub mod geometry;
mod library;
pub mod measure;
pub mod outdoors;
#[doc(hidden)]
pub mod parallel;
// For the benchmark.
#[doc(hidden)]
pub mod place;
pub mod plants;
mod problem;
mod random;
pub mod save;
pub mod scene;
pub mod survey;

pub use content::Kind;
pub use dresser::{
    Choices, Diff, Dresser, Edit, Exterior, Fixture, Hit, Leftover, Options, Placed, Placement, RoomView, Structure,
    Totals,
};
pub use glam;
pub use library::{Library, PieceId};
pub use plants::{Batch, Plant, Stems, Surroundings};
pub use problem::{Origin, Place, Problem, Severity, Step};

/// A name or id. Short ones need no allocation, and all are cheap to clone.
pub type Name = smol_str::SmolStr;
