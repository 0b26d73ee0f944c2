//! A model with its measured levels painted on.

use std::sync::Arc;

use glam::{DQuat, DVec3, Vec2, Vec3, vec3};
use setdress::{
    geometry::Region,
    measure::Level,
    model::{Alpha, Material, Model, Part},
    stage::{Node, Stage},
};

/// In linear RGB. No other level is green.
const MAIN_TINT: Vec3 = vec3(0.03, 0.75, 0.08);
/// Blue, orange, magenta, cyan, yellow, violet and red.
const TINTS: [Vec3; 7] = [
    vec3(0.04, 0.20, 0.85),
    vec3(0.90, 0.25, 0.02),
    vec3(0.75, 0.06, 0.45),
    vec3(0.05, 0.55, 0.80),
    vec3(0.85, 0.68, 0.03),
    vec3(0.28, 0.08, 0.80),
    vec3(0.75, 0.03, 0.03),
];

/// A model at `scale` with its levels tinted: the main one green, and the others each a colour of their own.
///
/// The levels are in the frame of the scaled model. If any is enclosed, the model is drawn as a ghost.
pub fn levels_stage(model: Arc<Model>, scale: f32, levels: &[Level]) -> Stage {
    // Clear of a surface that is not quite flat, yet too little to see.
    let lift = model.mesh().bounds().size().length().min(1e6) * scale.abs() * 1e-3;
    let mut tints = [1.0, 0.3, 0.1].into_iter().flat_map(|shade| TINTS.map(|tint| tint * shade)).cycle();
    let patches = levels.iter().map(|level| {
        let tint = if level.main { MAIN_TINT } else { tints.next().unwrap_or_default() };
        // It glows, so that it shows at the back of a shelf.
        let material = Material { colour: (tint * 0.5).extend(1.0), emissive: tint * 0.45, ..Material::default() };
        Part { material: Arc::new(material), ..patch(&level.region, level.y + lift) }
    });
    let patches = Arc::new(Model { parts: patches.collect() });
    let model = if levels.iter().any(|level| level.enclosed) { Arc::new(ghost(&model)) } else { model };
    let node = |id: &str, model, scale| Node {
        scale: Vec3::splat(scale),
        ..Node::new(id.into(), "furniture", id, model, (DVec3::ZERO, DQuat::IDENTITY))
    };
    Stage { nodes: vec![node("model", model, scale), node("levels", patches, 1.0)] }
}

fn ghost(model: &Model) -> Model {
    let colour = glam::vec4(0.42, 0.40, 0.38, 0.26);
    let material = Arc::new(Material { colour, alpha: Alpha::Blend, double_sided: true, ..Material::default() });
    let fade = |part: &Part| Part { material: material.clone(), colours: Vec::new(), ..part.clone() };
    Model { parts: model.parts.iter().map(fade).collect() }
}

/// A region as triangles that face up.
fn patch(region: &Region, y: f32) -> Part {
    let rings = region.rings.iter().filter(|ring| ring.len() > 2).map(|ring| Region { rings: vec![ring.clone()] });
    let (mut outlines, holes): (Vec<_>, Vec<_>) = rings.partition(|ring| ring.area() > 0.0);
    // A hole belongs to the smallest outline round it: there may be islands within holes.
    outlines.sort_by(|a, b| a.area().total_cmp(&b.area()));
    for hole in holes {
        let ring = &hole.rings[0];
        // A hole may touch its outline at a corner, but not along an edge.
        let probe = ring[0].midpoint(ring[1]);
        if let Some(outline) =
            outlines.iter_mut().find(|outline| outline.contains(probe) && outline.area() > -hole.area())
        {
            outline.rings.extend(hole.rings);
        }
    }
    let mut part = Part::default();
    for Region { rings } in outlines {
        let ends = rings.iter().scan(0, |end, ring| {
            *end += ring.len() as u32;
            Some(*end)
        });
        let hole_starts: Vec<_> = ends.take(rings.len() - 1).collect();
        let (corners, mut indices) = (rings.concat(), Vec::new());
        earcut::Earcut::new().earcut(corners.iter().map(Vec2::to_array), &hole_starts, &mut indices);
        let first = part.positions.len() as u32;
        part.positions.extend(corners.iter().map(|corner| vec3(corner.x, y, corner.y)));
        part.triangles.extend(indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b].map(|i| first + i)));
    }
    part
}
