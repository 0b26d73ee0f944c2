//! Draws a stage to a picture on the CPU.
//!
//! What the camera should not see is cut away first. Then a few rays a pixel measure the light, which is smoothed
//! along surfaces. Colours, glass and edges are drawn last, so the smoothing blurs none of them.

// A picture may differ in its last bit between platforms.
#![allow(clippy::disallowed_methods)]

mod camera;
mod cutaway;
mod focus;
mod levels;
mod light;
mod lightmap;
mod look;
mod picture;
mod shade;
mod shape;
mod sides;
mod texture;
mod tree;
mod view;
mod world;

pub use levels::levels_stage;
pub use picture::{Picture, render};
pub use view::{Quality, View};
