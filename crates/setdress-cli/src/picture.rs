//! The options of a picture, and drawing it.

use std::str::FromStr;

use clap::ValueEnum;
use setdress::{Problem, stage::Stage};
use setdress_preview::{Picture, Quality, View};

use crate::{Stop, console};

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct PictureArgs {
    /// Frame one building, room, host or prop
    #[arg(long, value_name = "ID")]
    focus: Option<String>,
    /// Where the camera stands, in degrees: azimuth 0 is at +Z, and elevation 90 looks straight down
    #[arg(long, value_name = "AZIMUTH,ELEVATION", allow_hyphen_values = true, value_parser = angles)]
    view: Option<[f32; 2]>,
    /// Stand at this point of the world instead, with a wide lens
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point, conflicts_with = "view")]
    eye: Option<[f64; 3]>,
    /// What the eye looks at [default: the middle of the subject]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point, requires = "eye")]
    look: Option<[f64; 3]>,
    /// At 1 the subject fills the picture
    #[arg(long, value_name = "F", default_value = "1")]
    zoom: f32,
    /// In pixels [default: 1600x1000]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// How many rays to spend
    #[arg(long, value_name = "Q", default_value = "normal", ignore_case = true)]
    quality: QualityArg,
}

#[derive(Clone, Copy, ValueEnum)]
enum QualityArg {
    Draft,
    Normal,
    Fine,
}

impl PictureArgs {
    pub fn view(&self) -> Result<View, Stop> {
        let view = View {
            size: self.size.unwrap_or(View::default().size),
            focus: self.focus.clone(),
            azimuth: self.view.map(|[azimuth, _]| azimuth),
            elevation: self.view.map(|[_, elevation]| elevation),
            eye: self.eye,
            look_at: self.look,
            zoom: self.zoom,
            quality: [Quality::Draft, Quality::Normal, Quality::Fine][self.quality as usize],
        };
        view.check().map_err(Stop::Misused)?;
        Ok(view)
    }
}

pub fn draw(stage: &Stage, view: &View) -> Result<Picture, Problem> {
    console::with_progress("drawing", |progress| setdress_preview::render(stage, view, progress))
}

fn angles(text: &str) -> Result<[f32; 2], &'static str> {
    numbers(text, &[',']).ok_or("expected two angles, such as 30,45")
}

fn point(text: &str) -> Result<[f64; 3], &'static str> {
    numbers(text, &[',']).ok_or("expected three coordinates, such as 4,1.7,-12")
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    numbers(text, &['x', 'X', '×', ',']).ok_or("expected a width and a height, such as 800x600")
}

fn numbers<T: FromStr, const N: usize>(text: &str, marks: &[char]) -> Option<[T; N]> {
    text.split(marks).map(|number| number.trim().parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
}
