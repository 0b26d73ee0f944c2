//! The dresser's plants: keeps them in step with the scene, and shows them and their surroundings to a client.

use std::{collections::BTreeSet, sync::Arc};

use glam::{DVec2, DVec3, Vec3};

use super::{Dresser, find::top_of, store::Change, sum};
use crate::{
    Name, Problem,
    content::SiteKind,
    explain::{Explanation, ObjectStory},
    geometry::Area,
    library::fold,
    parallel,
    plants::{Batch, Flora, Patch, Season, Sky, Surroundings},
    scene::{Character, Entity, Paint, Stroke, Tile, paint},
};

/// The scene's paint, and all that has grown.
#[derive(Debug, Default)]
pub(super) struct Garden {
    /// By folded name.
    pub paint: Paint,
    pub flora: Flora,
    /// The share of plants that is kept.
    share: f32,
    is_grown: bool,
    /// Whether the next growth must take in every patch.
    pub is_stale: bool,
}

impl Garden {
    pub fn new(paint: Paint, share: f32) -> Result<Self, Problem> {
        if !(0.0..=1.0).contains(&share) {
            return Err(Problem::error(format!(
                "the share of plants is {share}, and must be from 0 to the limit of 1"
            )));
        }
        let mut folded = Paint::new();
        for (name, layer) in paint.into_iter().filter(|(_, layer)| !layer.is_empty()) {
            paint::check(&name, &layer).map_err(|problem| problem.within("paint"))?;
            folded.entry(fold(&name)).or_default().extend(layer);
        }
        Ok(Self { paint: folded, share, ..Self::default() })
    }
}

impl Dresser {
    /// The most samples in one [`surroundings_grid`](Self::surroundings_grid).
    pub const MOST_SAMPLES: usize = 1 << 24;

    /// Every plant, once the outdoors is entered: those of buildings and objects by id, and then those of the land.
    pub fn batches(&self) -> impl Iterator<Item = &Arc<Batch>> {
        self.garden.flora.batches()
    }

    /// The scene's paint, with its layers' names in lower case.
    pub fn paint(&self) -> &Paint {
        &self.garden.paint
    }

    /// What it is like on the ground at `(x, z)`. `None` off the terrain.
    pub fn surroundings(&self, point: DVec2) -> Option<Surroundings> {
        let ground = self.land().height(point).filter(|_| point.abs().cmple(DVec2::splat(1e9)).all())?;
        let sky = self.sky(Area::around([point]));
        Some(sky.around(Vec3::Y * (ground + Surroundings::EYE), Vec3::Y))
    }

    /// The same for `counts` points along X and Z, which are `step` metres apart. They come row by row from `first`.
    ///
    /// # Errors
    /// There are more than [`MOST_SAMPLES`](Self::MOST_SAMPLES), or a number is out of range.
    pub fn surroundings_grid(
        &self,
        first: DVec2,
        step: f64,
        [across, deep]: [usize; 2],
    ) -> Result<Vec<Option<Surroundings>>, Problem> {
        if across.saturating_mul(deep) > Self::MOST_SAMPLES {
            return Err(Problem::error(format!("a grid has more than the limit of {} samples", Self::MOST_SAMPLES)));
        } else if !(first.abs().cmple(DVec2::splat(crate::scene::FARTHEST)).all() && step > 0.0 && step <= 1000.0) {
            return Err(Problem::error("a grid needs a finite first point, and a step above 0 and of at most 1000 m"));
        }
        // Samples that are near each other share a sky.
        let (side, mut grid) = (((Tile::SIDE / step) as usize).max(1), vec![None; across * deep]);
        let place = |x: usize, z: usize| first + DVec2::new(x as f64, z as f64) * step;
        for (left, back) in (0..deep).step_by(side).flat_map(|z| (0..across).step_by(side).map(move |x| (x, z))) {
            let (right, front) = (left + side.min(across - left), back + side.min(deep - back));
            let area = Area { min: place(left, back), max: place(right - 1, front - 1) };
            let sky = self.sky(area);
            for (x, z) in (back..front).flat_map(|z| (left..right).map(move |x| (x, z))) {
                let local = (place(x, z) - area.min).as_vec2();
                let around = |ground| sky.around(Vec3::new(local.x, ground + Surroundings::EYE, local.y), Vec3::Y);
                grid[z * across + x] = self.land().height(place(x, z)).map(around);
            }
        }
        Ok(grid)
    }

    /// The layers that the land's rules read, and so that a stroke can paint.
    pub fn paint_layers(&mut self) -> Vec<Name> {
        let (plan, book) = (self.land_plan(), &self.shared.library.rulebook);
        let rules = self.shared.plans[plan as usize].outdoor.iter();
        let layers = rules.filter_map(|&rule| match &book.rule(rule).site {
            SiteKind::Growth(species) => species.paint.as_deref().map(fold),
            _ => None,
        });
        layers.collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn sky(&self, area: Area) -> Sky<'_> {
        Sky::new(&self.shared.library, &self.outside.world, area, DVec3::new(area.min.x, 0.0, area.min.y))
    }

    /// The plan of the files that apply everywhere.
    fn land_plan(&mut self) -> u32 {
        self.planner.plan(&mut self.shared, [&Character::default(); 2], None, &Problem::unplaced).0
    }

    /// Grows every plant, once the outdoors is dressed. `false` if they had already been grown.
    pub(super) fn enter_garden(&mut self) -> Result<bool, Problem> {
        if self.garden.is_grown {
            return Ok(false);
        }
        self.grow(Patch::all(&self.outside.world, &self.garden.paint))?;
        (self.garden.is_grown, self.garden.is_stale) = (true, false);
        Ok(true)
    }

    /// Grows some patches again, if plants have been grown.
    pub(super) fn regrow(&mut self, mut patches: BTreeSet<Patch>) -> Result<(), Problem> {
        if !self.garden.is_grown {
            return Ok(());
        }
        if std::mem::take(&mut self.garden.is_stale) {
            patches.extend(Patch::all(&self.outside.world, &self.garden.paint));
            patches.extend(self.garden.flora.patches());
        }
        self.grow(patches)
    }

    fn grow(&mut self, patches: BTreeSet<Patch>) -> Result<(), Problem> {
        if patches.is_empty() {
            return Ok(());
        }
        self.lay_floors();
        let plan = self.land_plan();
        let (shared, Garden { paint, flora, share, .. }) = (&self.shared, &mut self.garden);
        let (library, plans, world) = (&*shared.library, &shared.plans, &self.outside.world);
        flora.grow(&Season { library, plans, plan, world, paint, key: shared.seeds, share: *share }, patches)
    }

    pub(super) fn painted(&mut self, stroke: &Stroke) -> Result<Change, Problem> {
        stroke.check()?;
        let (layer, known) = (fold(&stroke.layer), self.paint_layers());
        let old = self.garden.paint.get(&layer);
        if old.is_none() && !known.contains(&layer) {
            let problem = Problem::error(format!("no rule grows from the paint `{}`", stroke.layer));
            let problem = problem.hint("name a layer that a rule has as its `PAINT`");
            return Err(problem.suggest(&layer, known.iter().map(Name::as_str)));
        }
        let coat = stroke.coat(old, self.land().terrain().map(|terrain| terrain.area()));
        Ok(Change::Paint { layer, coat })
    }

    /// Puts tiles in the place of others, which `coat` then holds.
    pub(super) fn store_paint(&mut self, name: &Name, coat: &mut paint::Coat) -> Result<(), Problem> {
        let swap = |paint: &mut Paint, coat: &mut paint::Coat| {
            let layer = paint.entry(name.clone()).or_default();
            for (place, tile) in coat {
                *tile = match tile.take() {
                    Some(tile) => layer.insert(*place, tile),
                    None => layer.remove(place),
                };
            }
            let checked = paint::check(name, layer);
            paint.retain(|_, layer| !layer.is_empty());
            checked
        };
        let patches = coat.iter().map(|(place, _)| Patch::Chunk(*place)).collect();
        let grown = swap(&mut self.garden.paint, coat).and_then(|()| self.regrow(patches));
        grown.or_else(|problem| swap(&mut self.garden.paint, coat).and(Err(problem)))
    }

    /// The patches of a building, an object or a group. A part has its building's.
    pub(super) fn patches_of(&self, id: &str) -> Vec<Patch> {
        let members = self.members(id).unwrap_or_default().into_iter();
        let outdoors = members.filter(|(_, entity)| !matches!(entity, Entity::Room(_) | Entity::Furniture(_)));
        outdoors.map(|(id, _)| Patch::Lot(top_of(&id).into())).collect()
    }

    pub(super) fn plant_hash<'a>(batches: impl Iterator<Item = &'a Arc<Batch>>) -> u64 {
        let of_some = |batches: &[&Arc<Batch>]| sum(batches.iter().map(|batch| batch.digest()));
        sum(parallel::map_chunks(&batches.collect::<Vec<_>>(), of_some).into_iter())
    }

    /// `None` unless the id names a plant or a batch that has been grown.
    pub(super) fn explain_plant(&mut self, id: &str) -> Option<Explanation> {
        let split = id.rsplit_once('#').and_then(|(batch, number)| Some((batch, Some(number.parse::<u32>().ok()?))));
        let (name, number) = split.unwrap_or((id, None));
        let batch = self.batches().find(|batch| batch.id == name)?.clone();
        let plant = batch.plants.iter().find(|plant| Some(plant.number) == number);
        if number.is_some_and(|number| plant.is_none() && number as usize >= batch.stems.len()) {
            return None;
        }
        let owner = self.outside.world.named(&batch.on).map(|lot| lot.plot.style.plan);
        let (plan, library) = (owner.unwrap_or_else(|| self.land_plan()), &self.shared.library);
        let piece = batch.piece.clone();
        let rule = batch.rule().splitn(if owner.is_some() { 2 } else { 3 }, '/').last();
        let rule = rule.and_then(|rule| self.shared.plans[plan as usize].named(library, rule));
        let source =
            rule.map(|rule| library.rulebook.rule(rule)).map(|it| (it.id.clone(), piece.clone(), it.origin.clone()));

        let at = batch.origin + plant.map_or(batch.bounds.centre(), |plant| plant.position).as_dvec3();
        let around = self.surroundings(DVec2::new(at.x, at.z)).unwrap_or_default();
        let whereabouts = format!(
            "on {}, in a batch of {}, where the ground has openness {:.2}, shade {:.2} and wetness {:.2}",
            batch.on,
            batch.count(),
            around.openness,
            around.shade,
            around.wetness
        );
        let object = Some(ObjectStory { id: id.into(), piece, item: None, source, whereabouts });
        Some(Explanation { object, host: None, outside: None })
    }
}
