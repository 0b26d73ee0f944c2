//! The kinds of place that a rule can dress, and the kinds of thing that it puts there.

use glam::Vec3;

use super::{Filter, Species};

/// Where a rule's entries go.
#[derive(Clone, Debug, PartialEq)]
pub enum SiteKind {
    /// The levels of furniture.
    Level,
    /// The ground along each wall of a building.
    WallFoot {
        /// How far out from the wall, in metres.
        depth: f32,
    },
    /// The ground about a free-standing object.
    Around {
        /// How far out from the object, in metres.
        depth: f32,
    },
    /// The ridge of each wing of a roof.
    Roof,
    /// The top of each wall, under the roof.
    Eaves,
    /// Between a free-standing object and the ground. One that lies on the ground is raised by its post's height.
    Post,
    /// A line from each anchor that `ON` names to another.
    Gap(Box<Span>),
    /// Wherever a species grows. Every such rule applies, and none takes the place of another.
    Growth(Box<Species>),
}

impl SiteKind {
    /// The greatest depth of a site, and the longest line, in metres.
    pub const FARTHEST: f32 = 50.0;
}

/// A line between two anchors. The rule's `count` is the most lines at one anchor, and its entries hang from them.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// The anchors at the other end.
    pub to: Filter,
    /// The least and most distance between the ends, in metres.
    pub reach: [f32; 2],
    /// How far the middle droops, as a share of the length.
    pub sag: f32,
    /// The least height over the ground of the line and all that hangs on it, in metres.
    pub headroom: f32,
    /// The least and most space between the things that hang on it, in metres.
    pub gap: [f32; 2],
    /// The line's own, in linear RGB.
    pub colour: Vec3,
}

macro_rules! kinds {
    ($($kind:ident $name:literal),* $(,)?) => {
        /// What sort of thing a placement is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[allow(missing_docs)]
        pub enum Kind { $($kind),* }

        impl Kind {
            /// Every kind. Where two contest a space, the earlier has it.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// As it is spelled in rules and results.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name),* }
            }
        }
    };
}

kinds! {
    Prop "prop", Post "post", Tree "tree", Chimney "chimney", Vent "vent", Clutter "clutter", Nest "nest",
    Laundry "laundry", Lights "lights", Bunting "bunting",
    Grass "grass", Flower "flower", Reed "reed", Lily "lily", Ivy "ivy", Moss "moss",
}
