//! What a shell is built of, and in which colours.

use glam::Vec3;
use setdress_core::{outdoors::massing::Massing, place::Rng, scene::Shell};

use super::canvas::{colour, varied};

/// In the order of [`Massing::STYLES`].
#[derive(Clone, Copy, PartialEq)]
pub enum Walling {
    Plaster,
    Timber,
    Stone,
    Brick,
}

/// Colours are linear RGB.
pub struct Style {
    pub walling: Walling,
    pub wall: Vec3,
    pub mortar: Vec3,
    /// Of quoins, lintels and sills.
    pub dressed: Vec3,
    pub plinth: Vec3,
    /// Of beams and boards.
    pub timber: Vec3,
    /// Of doors and shutters.
    pub paint: Vec3,
    pub sash: Vec3,
    pub tiles: Vec3,
    pub has_shutters: bool,
    /// How much larger than life stones and tiles are, so that a huge building has no more than a large one.
    pub coarseness: f32,
}

/// Up to this many square metres of wall and roof, stones and tiles keep their size.
const LARGE: f32 = 1500.0;

impl Style {
    pub fn new(shell: &Shell, massing: &Massing, rng: &mut Rng) -> Self {
        let mut index = |count: usize| (rng.unit() * count as f32) as usize;
        let stated = |style: &str| Massing::STYLES.iter().position(|known| known.eq_ignore_ascii_case(style));
        let kind = shell.style.as_deref().and_then(stated).unwrap_or([0, 0, 1, 1, 1, 2, 2, 3][index(8)]);
        let walling = [Walling::Plaster, Walling::Timber, Walling::Stone, Walling::Brick][kind];
        let has_shutters = index(5) < [4, 2, 3, 1][kind];
        let mut pick =
            |choices: &[u32]| varied(colour(choices[(rng.unit() * choices.len() as f32) as usize]), 0.05, rng);
        let wall = pick(match walling {
            Walling::Plaster => &[0xeee3cf, 0xe8c987, 0xe2b49a, 0xc9d0b4, 0xe9d7ae, 0xc2cfd0],
            Walling::Timber => &[0xeee3cf, 0xeadbb8, 0xe8d09c, 0xf0e8da],
            Walling::Stone => &[0xada593, 0xa3a29c, 0xb8a88a],
            Walling::Brick => &[0xa0614d, 0xaa7055, 0x915646],
        });
        let walls = massing.walls.iter().map(|wall| wall.length * (wall.heights[1] + wall.gable - wall.heights[0]));
        let slopes = massing.slopes.iter().map(|slope| slope.plan().area() / slope.normal().y);
        Self {
            walling,
            wall,
            mortar: if walling == Walling::Brick { wall.lerp(colour(0xc9b9a0), 0.45) } else { wall * 0.55 },
            dressed: pick(&[0xcfc5ae, 0xc4bcab, 0xd3c3a0]),
            plinth: pick(&[0x8f8a80, 0x968b78, 0x85847f]),
            timber: pick(&[0x5e3d28, 0x6b4229, 0x4f382a, 0x75502f]),
            paint: pick(&[0x3f6f52, 0x2f7070, 0x8a3430, 0x46668f, 0x9c6438, 0x7d9470]),
            sash: colour(0xf0e9da),
            tiles: pick(&[0xa5614a, 0x8f5042, 0xad7355, 0x5f6b78, 0x7d5c48, 0x66706a, 0x9c5c46]),
            has_shutters,
            coarseness: (walls.chain(slopes).sum::<f32>() / LARGE).sqrt().max(1.0),
        }
    }
}
