//! Every patch's plants, kept grown as the world changes.

use std::{
    collections::{BTreeMap, BTreeSet, btree_map::Entry},
    sync::Arc,
};

use glam::{DVec2, Vec2};

use super::{
    Batch, REACH, base,
    bed::{Bed, MOST_SPOTS},
    ground, ivy,
    moss::Moss,
    scope::{ELBOW, Scope},
    sky::{WET, sight},
    sowing::{Sowing, sowings},
    tree,
    walls::{STAND_OFF, Walls},
};
use crate::{
    Kind, Library, Name, Problem,
    content::Habitat,
    geometry::{Area, Rect},
    library::{Plan, fold},
    outdoors::{Lot, Plot, Update, World, ZONE},
    parallel,
    random::Key,
    scene::{Paint, Tile},
};

/// The most plants that the land's rules may ask for.
const MOST_PLANTS: f64 = 100e6;

/// Plants that are grown together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Patch {
    /// Those of a building or an object.
    Lot(Name),
    Chunk([i32; 2]),
}

/// All that plants are grown from.
pub(crate) struct Season<'a> {
    pub library: &'a Library,
    pub plans: &'a [Plan],
    /// The plan whose rules the land follows.
    pub plan: u32,
    pub world: &'a World,
    pub paint: &'a Paint,
    pub key: Key,
    /// The share of plants that is kept.
    pub share: f32,
}

/// In the order of their ids.
type Batches = Vec<Arc<Batch>>;

#[derive(Debug, Default)]
pub(crate) struct Flora {
    patches: BTreeMap<Patch, Batches>,
    /// What the client has of the patches that have changed since it was last told.
    told: BTreeMap<Patch, Batches>,
    /// The plant rules of each plan that has been needed.
    sowings: BTreeMap<u32, Vec<Sowing>>,
    count: usize,
}

impl Season<'_> {
    pub(super) fn tile(&self, layer: &Name, place: [i32; 2]) -> Option<&Tile> {
        self.paint.get(&fold(layer))?.get(&place)
    }
}

impl Patch {
    /// All that can have plants.
    pub fn all(world: &World, paint: &Paint) -> BTreeSet<Self> {
        let grown = |area: Area, by: f32| area.grown(DVec2::splat(by.into()));
        let buildings = world.lots().filter(|lot| lot.plot.is_building).map(|lot| grown(lot.plot.area, ground::FRINGE));
        let ponds = world.land.ponds().iter().map(|pond| grown(pond.area(), WET));
        let wild = world.land.terrain().filter(|_| ground::is_wild(&world.land)).map(|terrain| terrain.area());
        let painted = paint.values().flat_map(|layer| layer.keys().copied());
        let chunks = buildings.chain(ponds).chain(wild).flat_map(Tile::over).chain(painted).map(Self::Chunk);
        world.lots().map(|lot| Self::Lot(lot.plot.id.clone())).chain(chunks).collect()
    }

    /// Those that can see what an update changed, or the `areas` where the land changed.
    pub fn reached(world: &World, update: &Update, areas: &[Area]) -> BTreeSet<Self> {
        let grown = |areas: &[Area], by: f32| Vec::from_iter(areas.iter().map(|it| it.grown(DVec2::splat(by.into()))));
        let (areas, mut sights) = ([grown(areas, REACH), grown(&update.areas, ELBOW)].concat(), Vec::new());
        let mut patches = BTreeSet::new();
        for (these, those) in [(&update.before, &update.after), (&update.after, &update.before)] {
            for Lot { plot, .. } in these {
                patches.insert(Self::Lot(plot.id.clone()));
                let same = those.binary_search_by(|other| other.plot.id.cmp(&plot.id));
                if !same.is_ok_and(|same| Arc::ptr_eq(&those[same].plot, plot)) {
                    sights.push(sight(plot.area));
                }
            }
        }
        for (areas, extent) in [(areas, area_of as fn(&Lot) -> Area), (sights, outlook_of)] {
            for area in areas {
                let lots = world.near(area).into_iter().filter(|lot| extent(lot).meets(area));
                patches.extend(lots.map(|lot| Self::Lot(lot.plot.id.clone())));
                patches.extend(Tile::over(area).map(Self::Chunk));
            }
        }
        patches
    }
}

/// Holds the roots of a lot's plants.
fn area_of(lot: &Lot) -> Area {
    lot.plot.area.union(lot.spread()).intersection(lot.plot.reach)
}

/// Holds the points from which a lot's plants look at the sky. A building's are close to its walls or on its dressing.
fn outlook_of(lot: &Lot) -> Area {
    let inset = if lot.plot.is_building { ZONE - STAND_OFF } else { 0.0 };
    lot.plot.area.grown(DVec2::splat((-inset).into())).union(lot.spread()).intersection(lot.plot.reach)
}

impl Flora {
    /// Those of buildings and objects by id, and then those of the land.
    pub fn batches(&self) -> impl Iterator<Item = &Arc<Batch>> {
        self.patches.values().flatten()
    }

    /// What the client has been told to show.
    pub fn drawn(&self) -> impl Iterator<Item = &Arc<Batch>> {
        let current = self.patches.iter().filter(|(patch, _)| !self.told.contains_key(patch));
        current.chain(&self.told).flat_map(|(_, batches)| batches)
    }

    pub fn of(&self, patch: &Patch) -> &[Arc<Batch>] {
        self.patches.get(patch).map_or(&[], Vec::as_slice)
    }

    /// The patches that have plants.
    pub fn patches(&self) -> impl Iterator<Item = Patch> {
        self.patches.keys().cloned()
    }

    /// Plants and stems.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Grows some patches afresh, or else changes nothing.
    pub fn grow(&mut self, season: &Season, patches: BTreeSet<Patch>) -> Result<(), Problem> {
        let patches = Vec::from_iter(patches);
        let plans = patches.iter().filter_map(|patch| match patch {
            Patch::Lot(id) => season.world.named(id).map(|lot| lot.plot.style.plan),
            Patch::Chunk(_) => Some(season.plan),
        });
        for plan in plans {
            if let Entry::Vacant(unknown) = self.sowings.entry(plan) {
                unknown.insert(sowings(season.library, &season.plans[plan as usize])?);
            }
        }
        self.check_amount(season, &patches)?;
        let grow = |patches: &[Patch]| patches.iter().map(|patch| self.grow_patch(season, patch)).collect();
        let grown: Result<Vec<Vec<_>>, Problem> = parallel::map_chunks(&patches, grow).into_iter().collect();
        for (patch, batches) in patches.into_iter().zip(grown?.into_iter().flatten()) {
            self.count += count(&batches);
            let old = if batches.is_empty() {
                self.patches.remove(&patch)
            } else {
                self.patches.insert(patch.clone(), batches)
            };
            self.count -= old.as_deref().map_or(0, count);
            self.told.entry(patch).or_insert(old.unwrap_or_default());
        }
        Ok(())
    }

    fn check_amount(&self, season: &Season, patches: &[Patch]) -> Result<(), Problem> {
        let mut amount = self.count as f64;
        for patch in patches {
            let Patch::Chunk(place) = patch else { continue };
            amount -= count(self.of(patch)) as f64;
            for sowing in self.sowings[&season.plan].iter().filter(|sowing| ground::may_grow(season, sowing, *place)) {
                amount += f64::from(sowing.density) * Tile::SIDE * Tile::SIDE;
            }
            if amount > MOST_PLANTS {
                let problem =
                    Problem::error(format!("the land could grow more than the limit of {MOST_PLANTS} plants"));
                return Err(problem.hint("paint less ground, or lower the `DENSITY` of its rules"));
            }
        }
        Ok(())
    }

    fn grow_patch(&self, season: &Season, patch: &Patch) -> Result<Batches, Problem> {
        let mut bed = match patch {
            Patch::Chunk(_) if season.share == 0.0 => return Ok(Vec::new()),
            Patch::Chunk(place) => ground::grow(season, &self.sowings[&season.plan], *place),
            Patch::Lot(id) => match season.world.named(id) {
                Some(lot) => grow_lot(season, &self.sowings[&lot.plot.style.plan], lot)?,
                None => return Ok(Vec::new()),
            },
        };
        bed.batches.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        bed.batches.shrink_to_fit();
        Ok(bed.batches)
    }

    /// Brings the client up to date. Returns the ids of the batches that it must drop, and those that it must add.
    ///
    /// Of the `dragged` patches it is to show only the trees, until it is next told.
    pub fn tell(&mut self, dragged: &[Patch]) -> (Vec<String>, Batches) {
        let (mut removed, mut added) = (Vec::new(), Vec::new());
        let mut told = std::mem::take(&mut self.told);
        for patch in dragged {
            told.entry(patch.clone()).or_insert_with(|| self.of(patch).to_vec());
            let trees = self.of(patch).iter().filter(|batch| batch.kind == Kind::Tree).cloned().collect();
            self.told.insert(patch.clone(), trees);
        }
        for (patch, old) in told {
            let new = self.told.get(&patch).map_or(self.of(&patch), Vec::as_slice);
            removed.extend(old.iter().filter(|batch| !holds(new, batch)).map(|batch| batch.id.clone()));
            added.extend(new.iter().filter(|batch| !holds(&old, batch)).cloned());
        }
        removed.sort_unstable();
        added.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        (removed, added)
    }

    /// Takes it that the client has read every batch for itself.
    pub fn assume_told(&mut self) {
        self.told.clear();
    }
}

fn count(batches: &[Arc<Batch>]) -> usize {
    batches.iter().map(|batch| batch.count()).sum()
}

fn holds(batches: &[Arc<Batch>], batch: &Arc<Batch>) -> bool {
    batches.binary_search_by(|other| other.id.cmp(&batch.id)).is_ok_and(|same| batches[same] == *batch)
}

fn grow_lot(season: &Season, sowings: &[Sowing], lot: &Lot) -> Result<Bed, Problem> {
    let (plot, library) = (&*lot.plot, season.library);
    let mut bed = Bed::new(plot.id.to_string(), plot.id.clone(), plot.frame, season.share);
    let form = plot.is_building.then(|| plot.bodies[0].form.as_building());
    let applies = |sowing: &&Sowing| {
        let (habitat, key) = (sowing.species.habitat, plot.style.key.and(sowing.key));
        let is_named =
            habitat == Habitat::PieceFace || !habitat.is_land() && is_named(library, plot, form.as_deref(), sowing);
        is_named && season.share > 0.0 && key.with(0).rng().chance(sowing.rule.chance)
    };
    let mut sowings = sowings.iter().filter(applies).peekable();
    if sowings.peek().is_none() && tree::tree_of(library, plot).is_none() {
        return Ok(bed);
    }
    let bounds = plot.bodies.iter().fold(Rect::EMPTY, |all, body| all.union(body.massing.bounds().plan()));
    let scope = Scope::new(
        library,
        season.world,
        plot.frame,
        [area_of(lot), outlook_of(lot)],
        bounds.grown(Vec2::splat(ELBOW)),
    );
    let walls = std::cell::LazyCell::new(|| Walls::new(&scope, lot));
    tree::grow(&scope, &mut bed, lot);
    for sowing in sowings {
        let key = plot.style.key.and(sowing.key);
        match sowing.species.habitat {
            Habitat::WallBase => base::grow(&scope, &mut bed, &walls, sowing, key),
            Habitat::Climb => ivy::grow(&scope, &mut bed, &walls, sowing, key),
            Habitat::WallFace => Moss::new(&scope, &mut bed, sowing, key).on_walls(&walls),
            Habitat::RoofFace => Moss::new(&scope, &mut bed, sowing, key).on_roofs(lot),
            _ => Moss::new(&scope, &mut bed, sowing, key).on_pieces(lot),
        }
        if !bed.affords(0) {
            let message = format!("`{}` would have more than the limit of {MOST_SPOTS} plants", plot.id);
            return Err(Problem::error(message).at(&sowing.rule.origin).hint("lower the rule's `DENSITY`"));
        }
        bed.harvest(&sowing.varieties);
    }
    Ok(bed)
}

/// Whether a rule's `ON` names a plot, which is a `building` of some form or else an object.
fn is_named(library: &Library, plot: &Plot, building: Option<&str>, sowing: &Sowing) -> bool {
    let on = &library.rulebook.definitions[sowing.definition as usize].on;
    building.is_some_and(|form| on.passes(form, &[]))
        || plot.bodies[0].form.piece().is_some_and(|piece| library.catalog[piece].passes(on))
}
