//! Plants beside `fast_poisson`, and the sky beside the rays of `obvhs`.

use std::{sync::Arc, time::Duration};

use fast_poisson::Poisson2D;
use obvhs::{BvhBuildParams, cwbvh::CwBvh, ray::Ray, triangle::Triangle};
use setdress::{
    Assets, Dresser, Library, Options, Surroundings,
    glam::{DVec2, DVec3},
    plants::sky_directions,
    stage::Stage,
};
use setdress_bench::{growing, town};

use crate::{
    run::{Run, Target, number, rate},
    timing::per_unit,
};

const GRASS: &str = "{ ID = 'grass', SITE = 'ground', DENSITY = 12, PATCHY = 0.3, OPENNESS = { 0.4, 1 },
    SLOPE = { 0, 30 }, TINTS = { '#d8e8c8', '#ffffff' }, PROPS = { { LEAD = 'Grass/Tuft' } } }";
const IVY: &str = "{ ID = 'ivy', SITE = 'climb', COUNT = 3, DENSITY = 120, HEIGHT = { 4, 6 }, SCALE = { 1, 1.75 },
    TINTS = { '#d8e8c8', '#ffffff' }, PROPS = { { LEAD = 'Ivy/Leaf' } } }";
/// The first point, the step and the counts of the samples of the sky.
const GRID: (DVec2, f64, [usize; 2]) = (DVec2::splat(0.3), 0.5, [127, 159]);

pub fn run(run: &Run) {
    let (scene, [grass, ivy]) = (town(run.size(100), run.seed), [GRASS, IVY].map(growing));
    // All of the work is charged to the plants, from reading the scene on. Stems are not counted.
    let grow = |library: &Arc<Library>| {
        let scene = scene.clone();
        per_unit(|| Dresser::new(library.clone(), scene).unwrap().batches().map(|batch| batch.plants.len()).sum())
    };
    let poisson = Poisson2D::new().with_dimensions([50.0, 50.0], 0.25).with_seed(1);
    let [grass, ivy, peer] =
        run.best(5, [&mut || grow(&grass), &mut || grow(&ivy), &mut || per_unit(|| poisson.generate().len())]);
    let against = format!("fast_poisson, {}", rate(peer, "points"));
    run.row(
        "Ground plants in a town, surroundings included",
        &rate(grass, "plants"),
        &against,
        peer / grass,
        Target::AtLeast(20.0),
    );
    run.row("Ivy, stems included", &rate(ivy, "leaves"), &against, peer / ivy, Target::AtLeast(10.0));
    sky(run);
}

fn sky(run: &Run) {
    let assets = Assets::load(true, &[]).unwrap();
    let mut dresser =
        Dresser::open(assets.library.clone(), town(20, run.seed), Options { plants: 0.0, ..Options::default() })
            .unwrap();
    dresser.enter_all(&|_| ()).unwrap();
    let (rays, (first, step, [across, deep])) = (Rays::new(&Stage::new(&assets, &dresser).unwrap()), GRID);
    let points =
        (0..across * deep).map(|index| first + DVec2::new((index % across) as f64, (index / across) as f64) * step);
    let eye = |at: DVec2| DVec3::new(at.x, (dresser.land().height(at).unwrap() + Surroundings::EYE).into(), at.y);
    let eyes: Vec<_> = points.map(eye).collect();

    let estimate = || dresser.surroundings_grid(first, step, [across, deep]).unwrap();
    let trace = || eyes.iter().map(|&eye| rays.openness(eye)).collect::<Vec<_>>();
    let [ours, theirs] = run.best(5, [&mut || per_unit(|| estimate().len()), &mut || per_unit(|| trace().len())]);
    let against = format!("16 obvhs rays at {} triangles, {}", number(rays.triangles.len()), rate(theirs, "samples"));
    run.row("Sky samples", &rate(ours, "samples"), &against, theirs / ours, Target::AtLeast(2.0));

    // Inside a building both see nothing, which would flatter the mean.
    let outdoors = estimate().into_iter().flatten().zip(trace()).filter(|(ours, theirs)| ours.openness + theirs > 0.0);
    let errors: Vec<_> = outdoors.map(|(ours, theirs)| (ours.openness - theirs).abs()).collect();
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    let (error, target) = (format!("{mean:.3} on average"), Target::Judged("at most 0.1", mean <= 0.1).verdict(0.0));
    run.cells(&["Error in openness, outside buildings", &error, "the same rays, of any length", "", &target]);
}

/// The triangles of buildings, objects and trees.
struct Rays {
    tree: CwBvh,
    /// In the order of the tree's leaves.
    triangles: Vec<Triangle>,
}

impl Rays {
    fn new(stage: &Stage) -> Self {
        let mut triangles = Vec::new();
        for node in stage.nodes.iter().filter(|node| ["building", "furniture", "tree"].contains(&node.kind)) {
            for corners in node.model.mesh().triangles() {
                let [v0, v1, v2] =
                    corners.map(|at| (node.position + node.rotation * (at * node.scale).as_dvec3()).as_vec3a());
                triangles.push(Triangle { v0, v1, v2 });
            }
        }
        let build = obvhs::cwbvh::builder::build_cwbvh_from_tris;
        let tree = build(&triangles, BvhBuildParams::medium_build(), &mut Duration::default());
        Self { triangles: tree.primitive_indices.iter().map(|&index| triangles[index as usize]).collect(), tree }
    }

    fn openness(&self, eye: DVec3) -> f32 {
        let rays = sky_directions().iter().map(|way| Ray::new_inf(eye.as_vec3a(), way.normalize().into()));
        let open =
            rays.filter(|&ray| self.tree.ray_traverse_miss(ray, |ray, leaf| self.triangles[leaf].intersect(ray)));
        open.count() as f32 / 16.0
    }
}
