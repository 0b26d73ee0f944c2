//! The colours that every piece shares.

use glam::Vec3;

/// How a swatch takes the light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// Linear RGB.
    pub colour: Vec3,
    /// From 0 to 1.
    pub roughness: f32,
    /// From 0 to 1.
    pub metallic: f32,
    /// Below 1 for glass.
    pub opacity: f32,
    /// The share of `colour` that it gives off.
    pub glow: f32,
}

const MATT: Finish = Finish { colour: Vec3::ONE, roughness: 0.9, metallic: 0.0, opacity: 1.0, glow: 0.0 };
const SATIN: Finish = Finish { roughness: 0.6, ..MATT };
const GLOSS: Finish = Finish { roughness: 0.3, ..MATT };
// Half metal, since a full one is black in a game that has nothing for it to reflect.
const METAL: Finish = Finish { roughness: 0.35, metallic: 0.5, ..MATT };
const PANE: Finish = Finish { roughness: 0.1, opacity: 0.18, ..MATT };
const GLASS: Finish = Finish { opacity: 0.42, ..PANE };
const LIT: Finish = Finish { glow: 0.6, ..SATIN };

macro_rules! palette {
    ($($finish:ident: $($name:ident $srgb:literal),+;)+) => {
        /// A colour of the palette, with its finish.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        pub enum Swatch { $($($name,)+)+ }

        impl Swatch {
            /// Every swatch, each at the index `swatch as usize`.
            pub const ALL: &[Self] = &[$($(Self::$name,)+)+];

            /// How it looks.
            pub fn finish(self) -> Finish {
                match self { $($(Self::$name => Finish { colour: linear($srgb), ..$finish },)+)+ }
            }
        }
    };
}

palette! {
    SATIN: Pine 0xdcb783, Oak 0xb98d5c, Honey 0xae8152, Teak 0x9c6438, Chestnut 0x8f5a33, Walnut 0x6b4229,
        Mahogany 0x5c2c20, Driftwood 0x97846b, Weathered 0x87765f;
    SATIN: White 0xf3efe6, Cream 0xeadbb8, Putty 0xc9c1b0, Grey 0x989a98, Slate 0x59626a, Charcoal 0x35373c,
        Black 0x1c1c20;
    SATIN: Red 0xc63d30, Burgundy 0x7c2630, Pink 0xe79c9c, Terracotta 0xbf6a44, Orange 0xe9862c, Mustard 0xd5a232,
        Yellow 0xf3cd48, Lime 0x93b545, Green 0x4b8a45, Forest 0x28543c, Sage 0x8fa787, Teal 0x2f7f7f, Sky 0x8dbbd6,
        Blue 0x3569ad, Navy 0x222f52, Plum 0x6a3f6b;
    MATT: Paper 0xfaf7ee, Linen 0xe2d8c3, Manila 0xdfc086, Cardboard 0xb58d5d, Crust 0xc07c36, Soil 0x3b2a20,
        Plaster 0xeee3cf, Mist 0xc4d0d4, Stone 0xb0aba1, Concrete 0xa5a097, Carpet 0x7d8891, Pile 0x75808a,
        Brick 0xa85c43, Grime 0xa9a07f;
    MATT: Bark 0x5f4a38, Straw 0xd8b862, Granite 0x8b8a86, Flint 0x72736f, Verdigris 0x62a590, Lavender 0x9179c6,
        Cornflower 0x4f74d6, Magenta 0xc4508f, Blossom 0xf4cdd2;
    MATT: Yew 0x2c5238, Holly 0x39683a, Fern 0x4d8039, Meadow 0x6c9a40, Spring 0x8fb24e, Olive 0x6f7f35, Moss 0x56702c,
        Spruce 0x3f6b5c, Sallow 0xa3b872, Citron 0xb9b040, Gold 0xd9ac3a, Amber 0xd17f2c, Russet 0xa84a28,
        Crimson 0x8c2f2b;
    GLOSS: Water 0x4a7f92, China 0xf8f5ee, Coffee 0x3d2214, Ale 0xc9791a, Wine 0x5c1022, BottleGreen 0x24522c, BottleBrown 0x54290f,
        Display 0x141b24;
    METAL: Steel 0xb4bbc1, Iron 0x55585d, Brass 0xd9ab4a, Copper 0xc9784a;
    PANE: Pane 0xcfe6ea;
    GLASS: Glass 0xd3e8ec;
    LIT: Lamplight 0xffe2a8, Daylight 0xc4e2f5, Screen 0x4f8fc4, Page 0xe4edf2, Phosphor 0x86d9a0, Emerald 0x17703f,
        Flame 0xf58a26, Ruby 0xf2483c, Sapphire 0x4c8cf5;
}

/// Linear RGB from `0xRRGGBB`.
pub fn linear(srgb: u32) -> Vec3 {
    let [_, red, green, blue] = srgb.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    decoded(Vec3::new(red, green, blue))
}

/// Linear RGB from sRGB, both from 0 to 1.
pub fn decoded(srgb: Vec3) -> Vec3 {
    srgb.map(|c| if c <= 0.04045 { c / 12.92 } else { libm::powf((c + 0.055) / 1.055, 2.4) })
}
