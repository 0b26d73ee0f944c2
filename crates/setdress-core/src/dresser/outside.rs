//! The dresser's outdoors: keeps the plots in step with the scene, and shows them to a client.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DQuat, DVec3, Vec3};

use super::{Delta, Diff, Dresser, Placed, Placement, Shared, sum, vet};
use crate::{
    Name, Problem,
    geometry::{Area, Frame},
    outdoors::{Form, Land, Lot, Plot, Rules, Style, Surveyor, World, massing::Massing},
    parallel,
    plants::{Patch, tree_of},
    scene::{Building, Character, Entity, Object, Path, Scene, Terrain, Water},
};

/// What the scene has besides its buildings, by id, and what comes of it all.
#[derive(Debug, Default)]
pub(super) struct Outside {
    pub objects: BTreeMap<Name, Object>,
    pub terrain: Option<Terrain>,
    pub water: BTreeMap<Name, Water>,
    pub paths: BTreeMap<Name, Path>,
    pub world: World,
}

impl Outside {
    pub fn enter(&mut self, shared: &Shared) -> Result<(), Problem> {
        if self.world.dressed { Ok(()) } else { self.world.dress_all(shared.rules()) }
    }

    pub fn shape_land(&mut self) {
        self.world.land = Land::new(self.terrain.as_ref(), self.water.values(), self.paths.values());
    }
}

impl Shared {
    pub(super) fn rules(&self) -> Rules<'_> {
        Rules { library: &self.library, plans: &self.plans }
    }
}

/// The outside of one building, or one free-standing object.
#[derive(Clone, Copy)]
pub struct Exterior<'a> {
    pub(super) shared: &'a Shared,
    pub(super) lot: &'a Lot,
}

/// A building, one of its parts or an object, where it stands in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Structure<'a> {
    /// `building`, `building/part` or `object`.
    pub id: String,
    /// Its shell, or else its piece.
    pub form: &'a Form,
    /// Of the shell's origin or the mesh's pivot.
    pub position: DVec3,
    /// Applied after `scale`.
    pub rotation: DQuat,
    /// A piece's own and the scene's together.
    pub scale: Vec3,
    /// Its plain shapes, in the frame of [`Exterior::transform`].
    pub massing: &'a Massing,
}

impl<'a> Exterior<'a> {
    /// The building's or the object's.
    pub fn id(self) -> &'a Name {
        &self.lot.plot.id
    }

    /// Whether it is a building rather than an object.
    pub fn is_building(self) -> bool {
        self.lot.plot.is_building
    }

    /// Holds it, and all that is placed around it.
    pub fn area(self) -> Area {
        self.lot.plot.area.union(self.lot.spread())
    }

    /// Where its own frame is in the world, and how it is turned.
    pub fn transform(self) -> (DVec3, DQuat) {
        (self.lot.plot.frame.origin, self.lot.plot.frame.rotation())
    }

    /// Itself, and then its parts. A tree has none, since it is drawn as a [`Batch`](crate::Batch) that is `on` it.
    pub fn structures(self) -> impl Iterator<Item = Structure<'a>> {
        let plot = &*self.lot.plot;
        plot.bodies.iter().filter(move |_| tree_of(&self.shared.library, plot).is_none()).map(move |body| {
            let scale = match &body.form {
                Form::Shell(_) => Vec3::ONE,
                Form::Piece(piece, scale) => *scale * self.shared.library.piece(*piece).scale,
            };
            let id = [&*plot.id, if body.id.is_empty() { "" } else { "/" }, &body.id].concat();
            let (position, rotation) =
                (plot.frame.to_parent(body.origin), Frame::turned_by(plot.frame, body.turn).rotation());
            Structure { id, form: &body.form, position, rotation, scale, massing: &body.massing }
        })
    }

    /// What it owns, once the outdoors is entered.
    pub fn placements(self) -> impl Iterator<Item = Placed<'a>> {
        self.lot.decor().map(move |decor| Placed::outdoors(self, decor))
    }

    pub(super) fn hash(self) -> u64 {
        sum(self.placements().map(|placed| Placement::from(placed).digest()))
    }
}

impl Dresser {
    /// Dresses the outdoors, and returns what is there.
    ///
    /// # Errors
    /// A model cannot be loaded.
    pub fn enter_outdoors(&mut self) -> Result<Diff, Problem> {
        let before = self.outdoor_placements(self.outside.world.lots());
        self.outside.enter(&self.shared)?;
        self.enter_garden()?;
        Ok(self.publish(Delta { before, after: self.outdoor_placements(self.outside.world.lots()) }))
    }

    /// Runs work that needs the outdoors dressed, and leaves it as entered as it was.
    pub(super) fn visiting_outdoors<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let is_entered = self.outside.world.dressed;
        let result = self.outside.enter(&self.shared).and_then(|()| work(self));
        if !is_entered {
            self.outside.world.undress();
        }
        result
    }

    /// Every building that has an outside, and every object, in the order of their ids.
    pub fn exteriors(&self) -> impl Iterator<Item = Exterior<'_>> {
        self.outside.world.lots().map(|lot| Exterior { shared: &self.shared, lot })
    }

    /// The ground, with its water and paths.
    pub fn land(&self) -> &Land {
        &self.outside.world.land
    }

    /// Takes in all of a scene but its buildings, which are already in. `written` has each one's index in the scene.
    pub(super) fn open_outside(
        &mut self,
        Scene { objects, terrain, water, paths, .. }: Scene,
        written: &[usize],
    ) -> Result<(), Problem> {
        let place = |list: &'static str, index: usize| move |problem: Problem| problem.at_index(index).within(list);
        let mut ids = BTreeSet::new();
        let mut claim = |id: &Name| {
            vet::id(id).and(if self.building_named(id).is_none() && ids.insert(id.clone()) {
                Ok(())
            } else {
                Err(vet::twice(id))
            })
        };
        if let Some(terrain) = &terrain {
            claim(&Entity::TERRAIN.into()).map_err(Problem::unplaced)?;
            terrain.check().map_err(|problem| problem.within("terrain"))?;
        }
        water
            .iter()
            .zip(0..)
            .try_for_each(|(water, index)| claim(&water.id).and(water.check()).map_err(place("water", index)))?;
        paths
            .iter()
            .zip(0..)
            .try_for_each(|(path, index)| claim(&path.id).and(path.check()).map_err(place("paths", index)))?;
        objects.iter().zip(0..).try_for_each(|(object, index)| claim(&object.id).map_err(place("objects", index)))?;
        Land::check(water.iter(), paths.iter())?;
        self.outside.terrain = terrain;
        self.outside.water = water.into_iter().map(|water| (water.id.clone(), water)).collect();
        self.outside.paths = paths.into_iter().map(|path| (path.id.clone(), path)).collect();
        self.outside.shape_land();

        for (index, &written) in written.iter().enumerate() {
            let building = &self.shared.buildings[index].building;
            if building.has_outside() {
                let (building, place) = (building.clone(), place("buildings", written));
                let plot = self.survey_building(&building, &place).map_err(place)?;
                self.outside.world.replace(&building.id, plot);
            }
        }
        let mut style = |object: &Object, index| self.style(&object.character, object.seed(), &place("objects", index));
        let styled: Vec<_> = objects.iter().zip(0..).map(|(object, index)| (object, style(object, index))).collect();
        let plots = parallel::map_each(&styled, |&(object, style)| self.survey_styled(object, style));
        for (index, (object, plot)) in objects.into_iter().zip(plots).enumerate() {
            self.outside.world.replace(&object.id, Some(plot.map_err(place("objects", index))?));
            self.outside.objects.insert(object.id.clone(), object);
        }
        Ok(())
    }

    pub(super) fn survey_building(
        &mut self,
        building: &Building,
        place: &dyn Fn(Problem) -> Problem,
    ) -> Result<Option<Plot>, Problem> {
        let style = self.style(&building.character, building.seed(), place);
        self.surveyor(style).building(building)
    }

    pub(super) fn survey_object(
        &mut self,
        object: &Object,
        place: &dyn Fn(Problem) -> Problem,
    ) -> Result<Plot, Problem> {
        let style = self.style(&object.character, object.seed(), place);
        self.survey_styled(object, style)
    }

    fn survey_styled(&self, object: &Object, style: Style) -> Result<Plot, Problem> {
        let plot = vet::object(object).and_then(|()| self.surveyor(style).object(object));
        plot.map_err(|problem| problem.about("the object", &object.id))
    }

    fn style(&mut self, character: &Character, seed: u64, place: &dyn Fn(Problem) -> Problem) -> Style {
        let (plan, manner) = self.planner.plan(&mut self.shared, [character; 2], None, place);
        Style { plan, manner, key: self.shared.seeds.with(seed) }
    }

    fn surveyor(&self, style: Style) -> Surveyor<'_> {
        let Shared { library, plans, .. } = &self.shared;
        Surveyor { library, land: &self.outside.world.land, plan: &plans[style.plan as usize], style }
    }

    /// Replaces plots, and dresses again whatever can see them or the `areas` where the land has changed.
    pub(super) fn replot(&mut self, plots: Vec<(Name, Option<Plot>)>, areas: Vec<Area>) -> Result<Delta, Problem> {
        let update = self.outside.world.update(self.shared.rules(), plots, areas.clone())?;
        self.regrow(Patch::reached(&self.outside.world, &update, &areas))?;
        Ok(Delta {
            before: self.outdoor_placements(update.before.iter()),
            after: self.outdoor_placements(update.after.iter()),
        })
    }

    /// Tells the outdoors of every room that no shell holds, unless it already knows them.
    pub(super) fn lay_floors(&mut self) {
        if !std::mem::replace(&mut self.outside.world.floors.is_laid, true) {
            for index in 0..self.shared.buildings.len() {
                self.move_floors(&self.shared.buildings[index].building.id.clone());
            }
        }
    }

    /// Tells it again of one building's, if floors have been laid. Returns where they have changed.
    pub(super) fn move_floors(&mut self, building: &str) -> Vec<Area> {
        if !self.outside.world.floors.is_laid {
            return Vec::new();
        }
        let rooms = self.rooms[self.rooms_under(building)].iter().map(|room| room.view(&self.shared));
        let bare = rooms.filter(|room| room.building().structure.is_none());
        let floors: Vec<_> = bare.filter_map(|room| Some((room.frame(), room.room().size?))).collect();
        self.outside.world.floors.replace(building, &floors)
    }

    /// Surveys again the plots that stand on ground whose height has changed.
    pub(super) fn reground(&mut self, areas: Vec<Area>, everywhere: bool) -> Result<Delta, Problem> {
        self.outside.shape_land();
        self.garden.is_stale |= everywhere;
        let world = &self.outside.world;
        let lots: Vec<_> =
            if everywhere { world.lots().collect() } else { areas.iter().flat_map(|&area| world.near(area)).collect() };
        let ids: BTreeSet<_> = lots.into_iter().map(|lot| lot.plot.id.clone()).collect();
        let plots = ids.into_iter().map(|id| {
            let plot = match self.building_named(&id) {
                Some(index) => {
                    self.survey_building(&self.shared.buildings[index].building.clone(), &Problem::unplaced)?
                }
                None => Some(self.survey_object(&self.outside.objects[&id].clone(), &Problem::unplaced)?),
            };
            Ok((id, plot))
        });
        let plots = plots.collect::<Result<_, Problem>>()?;
        self.replot(plots, areas)
    }

    fn outdoor_placements<'a>(&'a self, lots: impl Iterator<Item = &'a Lot>) -> Vec<Placement> {
        lots.flat_map(|lot| Exterior { shared: &self.shared, lot }.placements()).map(Placement::from).collect()
    }
}
