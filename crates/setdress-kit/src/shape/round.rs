//! Round solids.

use glam::{Vec2, Vec3};

use super::{Shape, Swatch, bearing, point, sin_cos};

/// How many facets go round a radius.
pub(super) fn facets(radius: i32) -> u32 {
    match radius {
        ..10 => 6,
        10..20 => 8,
        20..34 => 12,
        34..70 => 16,
        70..250 => 24,
        _ => 32,
    }
}

/// A profile of `(radius, y)` points spun about Y. It runs out from the axis, up the outside and back to the axis.
///
/// A facet faces +Z, and radii are measured to the middles of facets.
pub(crate) fn lathe(swatch: Swatch, profile: &[(i32, i32)]) -> Shape {
    painted(&[(swatch, profile)])
}

/// A [`lathe`] whose profile changes colour along the way. Each run carries on from the last point of the one before.
pub(crate) fn painted(runs: &[(Swatch, &[(i32, i32)])]) -> Shape {
    let profile =
        runs.iter().flat_map(|&(swatch, run)| run.iter().map(move |&(r, y)| (swatch, point(r, y, 0).truncate())));
    spin(&profile.collect::<Vec<_>>())
}

fn spin(profile: &[(Swatch, Vec2)]) -> Shape {
    let count = facets(profile.iter().map(|(_, point)| point.x as i32).max().unwrap_or(0));
    let spokes: Vec<_> = (0..count).map(|i| sin_cos((i as f32 + 0.5) * 360.0 / count as f32)).collect();
    let to_corner = 1.0 / spokes[0].1;
    let normals: Vec<_> = profile.windows(2).map(|edge| (edge[0].1 - edge[1].1).perp().normalize()).collect();
    let mut shape = Shape::default();
    for (edge, &normal) in normals.iter().enumerate() {
        let first = shape.corners.len() as u32;
        for (end, neighbour) in [(edge, edge.wrapping_sub(1)), (edge + 1, edge + 1)] {
            // Gentle bends are shaded smooth. Level faces stay flat.
            let blend = normals.get(neighbour).filter(|other| normal.x != 0.0 && other.dot(normal) > 0.72);
            let normal = normal + blend.copied().unwrap_or(Vec2::ZERO);
            let place = profile[end].1 * Vec2::new(to_corner, 1.0);
            let spun = |v: Vec2, (sin, cos): (f32, f32)| Vec3::new(v.x * sin, v.y, v.x * cos);
            shape.corners.extend(spokes.iter().map(|&spoke| (spun(place, spoke), spun(normal, spoke))));
        }
        sleeve(&mut shape, profile[edge + 1].0, first, count);
    }
    shape
}

/// Joins the ring of `count` corners that starts at `first` to the ring after it.
fn sleeve(shape: &mut Shape, swatch: Swatch, first: u32, count: u32) {
    for i in 0..count {
        let (this, next) = (first + i, first + (i + 1) % count);
        shape.quad(swatch, [this, next, next + count, this + count]);
    }
}

/// A [`lathe`] with flat sides, one of which faces +Z. Radii are measured to its corners.
pub(crate) fn faceted(swatch: Swatch, sides: i32, profile: &[(i32, i32)]) -> Shape {
    let mut side = Shape::default();
    for edge in profile.windows(2) {
        let corner = |(end, sign): (usize, i32)| bearing(sign * 180 / sides, edge[end].0, edge[end].1);
        let mut corners = [(0, -1), (0, 1), (1, 1), (1, -1)].map(corner).to_vec();
        corners.dedup();
        side.polygon(swatch, &corners);
    }
    side.around(sides)
}

/// A cylinder with sharp edges.
pub(crate) fn rod(swatch: Swatch, radius: i32, height: i32) -> Shape {
    lathe(swatch, &[(0, 0), (radius, 0), (radius, height), (0, height)])
}

/// A cylinder with a bevel round its top.
pub(crate) fn drum(swatch: Swatch, radius: i32, height: i32) -> Shape {
    let bevel = (radius.min(height) / 5).clamp(1, 12);
    lathe(swatch, &[(0, 0), (radius, 0), (radius, height - bevel), (radius - bevel, height), (0, height)])
}

/// A [`drum`] that sticks out along +Z from the origin.
pub(crate) fn knob(swatch: Swatch, radius: i32, depth: i32) -> Shape {
    drum(swatch, radius, depth).pitch(90)
}

/// A sphere.
pub(crate) fn ball(swatch: Swatch, radius: i32) -> Shape {
    let steps = (facets(radius) / 2).next_multiple_of(2).min(8);
    let arc = (0..=steps).map(|i| sin_cos(i as f32 * 180.0 / steps as f32));
    spin(&arc.map(|(sin, cos)| (swatch, Vec2::new(sin, 1.0 - cos) * radius as f32)).collect::<Vec<_>>())
}

/// A level ring of wire, centred on the origin.
pub(crate) fn hoop(swatch: Swatch, radius: i32, wire: i32) -> Shape {
    lathe(swatch, &[(radius, -wire), (radius + wire, 0), (radius, wire), (radius - wire, 0), (radius, -wire)])
}

/// A wire or pipe through `(x, y, z)` points, with closed ends.
pub(crate) fn tube(swatch: Swatch, radius: i32, path: &[(i32, i32, i32)]) -> Shape {
    limb(swatch, facets(radius), &path.iter().map(|&(x, y, z)| (point(x, y, z), radius)).collect::<Vec<_>>())
}

/// A [`tube`] of `count` sides with a radius at each point. It may come to a tip.
pub(crate) fn limb(swatch: Swatch, count: u32, path: &[(Vec3, i32)]) -> Shape {
    let spokes: Vec<_> = (0..count).map(|i| sin_cos(i as f32 * 360.0 / count as f32)).collect();
    let heading = |leg: usize| (path[leg + 1].0 - path[leg].0).normalize();
    let mut across = heading(0).any_orthonormal_vector();
    let mut shape = Shape::default();
    for (i, &(centre, radius)) in path.iter().enumerate() {
        let along = (heading(i.saturating_sub(1)) + heading(i.min(path.len() - 2))).normalize();
        across = across.reject_from_normalized(along).normalize();
        let normals = spokes.iter().map(|&(sin, cos)| across * cos + along.cross(across) * sin);
        shape.corners.extend(normals.map(|normal| (centre + normal * radius as f32, normal)));
    }
    (0..path.len() as u32 - 1).for_each(|leg| sleeve(&mut shape, swatch, leg * count, count));
    let start: Vec<_> = shape.corners[..count as usize].iter().rev().map(|corner| corner.0).collect();
    let end: Vec<_> = shape.corners[shape.corners.len() - count as usize..].iter().map(|corner| corner.0).collect();
    shape.polygon(swatch, &start);
    if end[0] != end[1] {
        shape.polygon(swatch, &end);
    }
    shape
}

/// A bent handle on a face at z = 0, `width` across and standing `reach` out along +Z.
pub(crate) fn bow(swatch: Swatch, radius: i32, width: i32, reach: i32) -> Shape {
    let (x, bend) = (width / 2, reach.min(width / 2) * 2 / 5);
    let path = [(-x, 0), (-x, reach - bend), (bend - x, reach), (x - bend, reach), (x, reach - bend), (x, 0)];
    tube(swatch, radius, &path.map(|(x, z)| (x, 0, z)))
}
