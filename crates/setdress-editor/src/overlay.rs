//! What the engine sees near a point, for the page to draw over the scene.

use serde::{Deserialize, Serialize};
use setdress::{
    Dresser, Problem, Surroundings,
    geometry::Area,
    glam::{DVec2, DVec3, Vec3Swizzles},
};

/// In metres.
const MOST_REACH: f64 = 100.0;
/// Along each side of the area.
const SAMPLES: usize = 64;
/// Outlines are raised this far, so that their surface does not hide them.
const LIFT: f64 = 0.004;

#[derive(Deserialize)]
pub struct Query {
    kind: Kind,
    at: [f64; 2],
    reach: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Levels,
    Zones,
    Openness,
    Shade,
    Wetness,
}

#[derive(Default, Serialize)]
pub struct Survey {
    /// Closed rings.
    outlines: Vec<Vec<[f64; 3]>>,
    /// Points on the ground, `step` apart, each with a value from 0 to 1.
    samples: Vec<([f64; 3], f32)>,
    step: f64,
}

pub fn overlay(dresser: &Dresser, query: &Query) -> Result<Survey, Problem> {
    let area = Area::centred(query.at.into(), DVec2::splat(query.reach.clamp(1.0, MOST_REACH)));
    Ok(match query.kind {
        Kind::Levels => outlined(levels(dresser, area)?),
        Kind::Zones => outlined(zones(dresser, area)),
        Kind::Openness => sampled(dresser, area, |around| around.openness)?,
        Kind::Shade => sampled(dresser, area, |around| around.shade)?,
        Kind::Wetness => sampled(dresser, area, |around| around.wetness)?,
    })
}

fn levels(dresser: &Dresser, area: Area) -> Result<Vec<Vec<DVec3>>, Problem> {
    let mut rings = Vec::new();
    for room in dresser.rooms() {
        if Area::around(room.furniture().map(|fixture| fixture.position.xz())).meets(area) {
            rings.extend(room.levels()?);
        }
    }
    Ok(rings)
}

/// Each zone as a cage.
fn zones(dresser: &Dresser, area: Area) -> Vec<Vec<DVec3>> {
    let mut rings = Vec::new();
    for [bottom, top] in dresser.exteriors().filter(|near| near.area().meets(area)).flat_map(|near| near.zones()) {
        rings.extend(bottom.iter().zip(&top).map(|(&low, &high)| vec![low, high]));
        rings.extend([bottom, top]);
    }
    rings
}

fn sampled(dresser: &Dresser, area: Area, value: fn(Surroundings) -> f32) -> Result<Survey, Problem> {
    let (step, mut samples) = (area.size().x / SAMPLES as f64, Vec::new());
    for (index, around) in dresser.surroundings_grid(area.min, step, [SAMPLES; 2])?.into_iter().enumerate() {
        let point = area.min + DVec2::new((index % SAMPLES) as f64, (index / SAMPLES) as f64) * step;
        if let (Some(around), Some(height)) = (around, dresser.land().height(point)) {
            samples.push(([point.x, height.into(), point.y], value(around)));
        }
    }
    Ok(Survey { samples, step, ..Survey::default() })
}

fn outlined(rings: Vec<Vec<DVec3>>) -> Survey {
    let lifted = |ring: Vec<DVec3>| ring.into_iter().map(|point| (point + DVec3::Y * LIFT).into()).collect();
    Survey { outlines: rings.into_iter().map(lifted).collect(), ..Survey::default() }
}
