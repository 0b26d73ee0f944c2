//! What to draw, from where and how well.

use setdress::Problem;

const LONGEST_SIDE: u32 = 8192;
const FARTHEST: f64 = 1e9;

/// What to draw, from where and how well.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// Width and height in pixels, each from 16 to 8192.
    pub size: [u32; 2],
    /// Frames the node with this id, those whose ids are under it and whatever is on them. `None` frames everything.
    pub focus: Option<String>,
    /// Where the camera stands, in degrees from +Z towards +X. `None` is a little to the side of the subject's front.
    pub azimuth: Option<f32>,
    /// In degrees above the horizon, from -90 to 90. `None` suits the subject.
    pub elevation: Option<f32>,
    /// Where in the world the camera stands, in place of `azimuth` and `elevation`. It then has a wide lens, and cuts
    /// nothing away.
    pub eye: Option<[f64; 3]>,
    /// What `eye` looks at. `None` is the middle of the subject.
    pub look_at: Option<[f64; 3]>,
    /// From 0.01 to 1000. At 1 the subject fills the picture, and at 2 it is twice as large.
    pub zoom: f32,
    /// How many rays to spend.
    pub quality: Quality,
}

/// How many rays to spend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// For a quick look. The light may be blotchy.
    Draft,
    /// Clean at the picture's own size.
    #[default]
    Normal,
    /// For print and close study.
    Fine,
}

impl Default for View {
    fn default() -> Self {
        Self {
            size: [1600, 1000],
            focus: None,
            azimuth: None,
            elevation: None,
            eye: None,
            look_at: None,
            zoom: 1.0,
            quality: Quality::Normal,
        }
    }
}

impl View {
    /// Refuses numbers out of range. [`render`](crate::render) does so too; call this to learn it before long work.
    pub fn check(&self) -> Result<(), Problem> {
        let [width, height] = self.size;
        if !self.size.iter().all(|side| (16..=LONGEST_SIDE).contains(side)) {
            return Err(Problem::error(format!("cannot draw a picture of {width}x{height} pixels"))
                .hint(format!("each side must be from 16 to {LONGEST_SIDE}")));
        }
        if !self.eye.iter().chain(&self.look_at).flatten().all(|coordinate| coordinate.abs() <= FARTHEST) {
            return Err(Problem::error(format!(
                "the eye and what it looks at must be within {FARTHEST} m of the origin"
            )));
        } else if self.look_at.is_some() && self.eye.is_none_or(|eye| Some(eye) == self.look_at) {
            return Err(Problem::error("a point to look at needs an eye that stands somewhere else"));
        }
        let ranges = [
            ("azimuth", self.azimuth, -360.0, 360.0),
            ("elevation", self.elevation, -90.0, 90.0),
            ("zoom", Some(self.zoom), 0.01, 1000.0),
        ];
        for (name, value, least, most) in ranges {
            if let Some(value) = value.filter(|value| !(least..=most).contains(value)) {
                return Err(Problem::error(format!("the {name} is {value}, but must be from {least} to {most}")));
            }
        }
        Ok(())
    }
}

impl Quality {
    /// Rays a pixel, for the key light and again for the light from all around, in the midst of a broad surface.
    pub(crate) fn light_rays(self) -> u32 {
        [2, 8, 24][self as usize]
    }

    /// Samples a pixel: everywhere, and on an edge.
    pub(crate) fn samples(self) -> [u32; 2] {
        [[3, 8], [5, 13], [13, 34]][self as usize]
    }
}
