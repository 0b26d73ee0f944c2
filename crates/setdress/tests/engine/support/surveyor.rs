//! A checker of the outdoors. It reads drawn triangles and the scene, and none of the shapes that the placer keeps apart.

use setdress::{
    Dresser, Kind, Placed, Structure,
    content::Piece,
    geometry::Region,
    glam::{DVec2, DVec3, Vec3, Vec3Swizzles},
    outdoors::{Form, Strand},
    scene::{OpeningKind, Shell},
    scenery,
};

use super::{Solid, pieces::boxes};

/// The least that any rule here or built in leaves under a line.
const HEADROOM: f64 = 2.1;

/// Something placed outdoors.
pub struct Outdoor {
    pub solid: Solid,
    pub kind: Kind,
}

impl Outdoor {
    fn new(placed: Placed) -> Self {
        // A line's ends are tied into something.
        let middle = |line: &Strand| Strand { points: line.points[2..line.points.len() - 2].into(), ..line.clone() };
        let line = placed.strand().map(|line| Piece::new("Strand", middle(line).mesh()));
        let (id, on, piece) =
            (placed.id().to_string(), placed.on().to_string(), line.as_ref().unwrap_or(placed.piece()));
        Self { solid: Solid::new(id, on, piece, placed.transform(), placed.scale()), kind: placed.kind() }
    }

    fn owner(&self) -> &str {
        self.solid.id.split('/').next().unwrap()
    }

    /// The corners of its underside, and its height along its own upright.
    fn base(&self) -> (Vec<DVec3>, f64) {
        let up = self.solid.rotation * DVec3::Y;
        let heights = || self.solid.corners().map(|corner| corner.dot(up));
        let (low, high) = (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
        (self.solid.corners().filter(|corner| corner.dot(up) < low + 1e-4).collect(), high - low)
    }
}

/// Fails if anything outdoors floats, is buried, crosses something else or is in the way. Returns all that is placed.
#[track_caller]
pub fn assert_sound_outside(dresser: &Dresser) -> Vec<Outdoor> {
    let survey = Survey::new(dresser);
    let checked = dresser.exteriors().flat_map(|it| it.placements()).filter(|it| it.kind() <= Kind::Bunting);
    let all: Vec<_> = checked.filter(|it| it.kind() != Kind::Tree).map(Outdoor::new).collect();
    for (index, thing) in all.iter().enumerate() {
        if let Err(fault) = survey.check(thing, &all[..index]) {
            panic!("`{}` {fault}, at {} with the seed {}", thing.solid.id, thing.solid.base(), dresser.scene().seed);
        }
    }
    all
}

struct Survey<'a> {
    dresser: &'a Dresser,
    /// Buildings, parts and objects as they are drawn. Each is `on` its owner.
    structures: Vec<Solid>,
    /// The space inside shells, and before their doors and windows.
    kept_clear: Vec<Solid>,
}

impl<'a> Survey<'a> {
    fn new(dresser: &'a Dresser) -> Self {
        let mut survey = Self { dresser, structures: Vec::new(), kept_clear: Vec::new() };
        for exterior in dresser.exteriors() {
            for Structure { id, form, position, rotation, scale, .. } in exterior.structures() {
                let solid = |id: String, piece: &Piece| {
                    Solid::new(id, exterior.id().to_string(), piece, (position, rotation), scale)
                };
                let piece = match form {
                    Form::Shell(shell) => {
                        for space in spaces(shell) {
                            survey.kept_clear.push(solid(format!("{} of {id}", space.name), &space));
                        }
                        Piece::new("Shell", scenery::shell(shell, 0).mesh())
                    }
                    Form::Piece(piece, _) => dresser.library().piece(*piece).clone(),
                };
                survey.structures.push(solid(id, &piece));
            }
        }
        survey
    }

    fn check(&self, thing: &Outdoor, earlier: &[Outdoor]) -> Result<(), String> {
        let solid = &thing.solid;
        let own = || self.structures.iter().filter(|it| it.on == thing.owner());
        let carrier = earlier.iter().find(|it| it.solid.id == solid.on);
        // How it is moved off what it is meant to touch.
        let mut lift = DVec3::Y * 0.001;
        match (thing.kind, carrier) {
            (Kind::Clutter, None) => self.check_bedded(thing)?,
            (Kind::Clutter, Some(it)) => require(solid.crosses(&it.solid, DVec3::Y * -0.01), "floats on its stack")?,
            (Kind::Post, _) => {
                // Off the terrain there is nothing for it to stand on.
                let floats = |&corner: &DVec3| (0.002..f64::MAX).contains(&self.over_ground(corner));
                require(!thing.base().0.iter().any(floats), "floats")?;
                return require(own().all(|it| (it.min.y - solid.max.y).abs() < 0.002), "does not meet its owner");
            }
            (Kind::Chimney | Kind::Vent, _) => {
                let roof_at = |point| own().filter_map(|it| it.top_at(point)).fold(f64::MIN, f64::max);
                require(thing.base().0.iter().all(|&corner| roof_at(corner) >= corner.y), "floats")?;
                require(roof_at(solid.base()) < solid.max.y - 0.1, "is buried")?;
            }
            (Kind::Nest, _) => {
                require(own().any(|it| solid.crosses(it, solid.front() * -0.04)), "is off its wall")?;
                // Clear of the wall's beams and stones, and no nearer to the eaves.
                lift = solid.front() * 0.04 - DVec3::Y * 0.034;
                require(own().any(|it| solid.crosses(it, lift + DVec3::Y * 0.3)), "has no roof over it")?;
            }
            _ => require(solid.corners().all(|corner| self.over_ground(corner) >= HEADROOM), "hangs too low")?,
        }
        if thing.kind == Kind::Clutter {
            self.check_out_of_the_way(solid)?;
        }
        let is_in_roof = |it: &Solid| matches!(thing.kind, Kind::Chimney | Kind::Vent) && it.on == thing.owner();
        let is_hung_on = |it: &Solid| it.id == solid.on && it.is("Strand");
        let mut others = self.structures.iter().chain(earlier.iter().map(|it| &it.solid));
        let met = others.find(|it| solid.crosses(it, lift) && !is_in_roof(it) && !is_hung_on(it));
        met.map_or(Ok(()), |it| Err(format!("crosses `{}`", it.id)))
    }

    fn check_bedded(&self, thing: &Outdoor) -> Result<(), String> {
        let (base, height) = thing.base();
        let along_edges = base.array_windows().flat_map(|[a, b]| [0.0, 0.25, 0.5, 0.75].map(|share| a.lerp(*b, share)));
        let gap = along_edges.map(|point| self.over_ground(point)).fold(f64::MIN, f64::max);
        require(gap <= 0.002, &format!("has a gap of {gap} under it"))?;
        let middle = base.iter().sum::<DVec3>() / base.len().max(1) as f64;
        require(base.is_empty() || -self.over_ground(middle) < 0.4 * height + 0.01, "is buried")
    }

    fn check_out_of_the_way(&self, solid: &Solid) -> Result<(), String> {
        let middle = solid.min.midpoint(solid.max);
        let models = self.structures.iter().filter(|it| it.is("Barn"));
        let is_in = |space: &&Solid| solid.crosses(space, DVec3::ZERO) || space.encloses(middle);
        if let Some(space) = self.kept_clear.iter().chain(models).find(is_in) {
            return Err(format!("is in {}", space.id));
        }
        let land = self.dresser.land();
        for point in solid.corners().chain([middle]).map(|corner| corner.xz()) {
            for path in land.paths() {
                let mut stretches = path.points.array_windows();
                require(stretches.all(|&[a, b]| distance(point, a, b) >= f64::from(path.width) / 2.0), "is on a path")?;
            }
            require(land.ponds().iter().all(|pond| pond.distance(point) > 0.0), "is in water")?;
        }
        Ok(())
    }

    fn over_ground(&self, point: DVec3) -> f64 {
        self.dresser.land().height(point.xz()).map_or(f64::MAX, |ground| point.y - f64::from(ground))
    }
}

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn distance(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
}

/// What no clutter may be in, in a shell's frame.
fn spaces(shell: &Shell) -> Vec<Piece> {
    let (outline, mut spaces) = (Region::polygon(&shell.outline[..]), Vec::new());
    for triangle in setdress::outdoors::massing::triangles(&outline.rings[0]) {
        // A box with two of its upright edges brought together is a prism.
        let mut prism = boxes(&[[0.0, 1.0, -shell.footing, shell.height, 0.0, 1.0]]);
        for point in &mut prism.positions {
            let corner = triangle.0[if point.z > 0.5 { 2 } else { point.x as usize }];
            *point = Vec3::new(corner.x, point.y, corner.y);
        }
        spaces.push(Piece::new("the inside", prism));
    }
    for opening in shell.openings.iter().filter(|opening| opening.drawn) {
        let from = shell.outline[opening.wall];
        let along = (shell.outline[(opening.wall + 1) % shell.outline.len()] - from).normalize();
        let middle = from + along * opening.along;
        let outward = if outline.contains(middle + along.perp() * 0.05) { -along.perp() } else { along.perp() };
        let (side, under, out) = if opening.kind == OpeningKind::Door { (0.3, 1.0, 1.7) } else { (0.0, 0.0, 0.7) };
        let half = opening.size.x / 2.0 + side;
        let mut space = boxes(&[[-half, half, opening.sill - under, opening.sill + opening.size.y, 0.0, out]]);
        for point in &mut space.positions {
            *point = (middle + along * point.x + outward * point.z).extend(point.y).xzy();
        }
        spaces.push(Piece::new(format!("the way to `{}`", opening.id), space));
    }
    spaces
}

#[test]
fn the_surveyor_finds_faults() {
    use super::outside::*;
    let scene = setdress::scene::Scene {
        paths: vec![path("p", &[[-9.0, -6.0], [9.0, -6.0]], 1.0)],
        water: vec![pond("w", 20.0, 0.0)],
        ..town([cottage("a", 0.0, 0.0, 0.0)], [])
    };
    let dresser = outdoors(&scene, 0);
    let piece = set().pieces.into_iter().find(|piece| piece.name == "Clutter/Crate").unwrap();
    let thing = |kind, at: [f64; 3]| {
        let solid = Solid::new("a/x".into(), "a".into(), &piece, (at.into(), Default::default()), Vec3::ONE);
        Outdoor { solid, kind }
    };
    let (survey, earlier) = (Survey::new(&dresser), [thing(Kind::Clutter, [9.0, 0.0, 0.0])]);
    assert_eq!(survey.check(&thing(Kind::Clutter, [0.0, 0.0, 3.5]), &earlier), Ok(()));
    for (kind, at, fault) in [
        (Kind::Clutter, [0.0, 0.01, 3.5], "gap"),
        (Kind::Clutter, [0.0, -0.3, 3.5], "buried"),
        (Kind::Clutter, [2.0, 0.0, 4.0], "`door`"),
        (Kind::Clutter, [0.0, 0.0, 0.0], "inside"),
        (Kind::Clutter, [0.0, 0.0, -5.4], "path"),
        (Kind::Clutter, [22.0, 0.0, 1.0], "water"),
        (Kind::Clutter, [9.3, 0.0, 0.1], "crosses"),
        (Kind::Chimney, [0.0, 8.6, 0.0], "floats"),
        (Kind::Nest, [0.0, 5.0, 3.5], "off its wall"),
        (Kind::Laundry, [0.0, 2.0, 5.0], "too low"),
        (Kind::Laundry, [0.0, 4.0, 3.0], "crosses"),
    ] {
        super::assert_says(survey.check(&thing(kind, at), &earlier).unwrap_err(), fault);
    }
}
