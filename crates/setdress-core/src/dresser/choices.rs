//! Finds the artist's choices in a scene that come to nothing.

use std::collections::BTreeSet;

use super::{Dresser, find::Target};
use crate::{
    Name, Place, Problem, Step,
    arrange::{Standing, picks},
    content::LevelPick,
    library::Plan,
    scene::{Fate, Override, Pin, Scene},
};

/// A scene's pins and exceptions, with their places in it. A [`Dresser`] sorts its scene, and so loses those.
#[derive(Debug)]
pub struct Choices(Vec<Owner>);

#[derive(Debug)]
struct Owner {
    id: String,
    path: Vec<Step>,
    pins: Vec<Pin>,
    overrides: Vec<Override>,
}

impl Choices {
    /// Those of every building, object and piece of furniture.
    pub fn of(scene: &Scene) -> Self {
        let mut owners = Vec::new();
        let mut add = |way: &[(&str, usize, &str)], pins: &[Pin], overrides: &[Override]| {
            if !pins.is_empty() || !overrides.is_empty() {
                let id = Vec::from_iter(way.iter().map(|step| step.2)).join("/");
                let path = way.iter().flat_map(|&(list, index, _)| [Step::Field(list.into()), Step::Index(index)]);
                owners.push(Owner { id, path: path.collect(), pins: pins.into(), overrides: overrides.into() });
            }
        };
        for (index, object) in scene.objects.iter().enumerate() {
            add(&[("objects", index, &object.id)], &object.pins, &[]);
        }
        for (index, building) in scene.buildings.iter().enumerate() {
            let to_building = ("buildings", index, building.id.as_str());
            add(&[to_building], &building.pins, &[]);
            for (index, room) in building.rooms.iter().enumerate() {
                let to_room = ("rooms", index, room.id.as_str());
                for (index, it) in room.furniture.iter().enumerate() {
                    add(&[to_building, to_room, ("furniture", index, &it.id)], &it.pins, &it.overrides);
                }
            }
        }
        Self(owners)
    }

    /// A warning for each that has no effect. `dresser` has entered all of the same scene.
    ///
    /// # Errors
    /// A model cannot be loaded.
    pub fn unheeded(&self, dresser: &Dresser) -> Result<Vec<Problem>, Problem> {
        let mut problems = Vec::new();
        for owner in &self.0 {
            let found = match dresser.target(&owner.id) {
                Ok(Target::Furniture(room, host)) => owner.indoors(dresser, room, host)?,
                _ => owner.outdoors(dresser),
            };
            problems.extend(found);
        }
        Ok(problems)
    }
}

impl Owner {
    fn indoors(&self, dresser: &Dresser, room: usize, index: usize) -> Result<Vec<Problem>, Problem> {
        let (room, library) = (&dresser.rooms[room], &dresser.shared.library);
        let host = room.host(&dresser.shared, index);
        let objects = room.objects_of(index).iter();
        let placed = objects.map(|it| host.plan.used(library, it.rule).object_id(it.entry, it.ordinal)).collect();
        let mut problems = self.idle_pins(dresser, host.plan, &placed);

        let standing = Standing::new(&room.room.furniture[index], room.hosts[index].piece, host.listing.shape()?);
        let surfaces = host.listing.stretched_surfaces(standing.stretch)?;
        let open = surfaces.iter().filter(|surface| !surface.level.enclosed).count();
        for pick in self.overrides.iter().filter_map(|choice| choice.levels) {
            if let LevelPick::Number(number) = pick
                && !(0..surfaces.len()).any(|level| picks(pick, &surfaces, level))
            {
                let problem = Problem::warning(format!("`{}` has no level {number}", self.id));
                let problem = problem.hint(format!("open levels count from the highest, and it has {open}"));
                problems.push(self.place(problem, &[Step::Field("dressing".into())]));
            }
        }
        Ok(problems)
    }

    fn outdoors(&self, dresser: &Dresser) -> Vec<Problem> {
        let Some(lot) = dresser.outside.world.named(&self.id) else { return Vec::new() };
        let shown = lot.shown().flat_map(|item| &lot.proposals.decor[lot.proposals.items[item].decor.clone()]);
        let plan = &dresser.shared.plans[lot.plot.style.plan as usize];
        self.idle_pins(dresser, plan, &shown.map(|decor| decor.id.clone()).collect())
    }

    /// After a reroll the rules may well not give what a pin deletes, so such a pin needs only its rule.
    fn idle_pins(&self, dresser: &Dresser, plan: &Plan, placed: &BTreeSet<Name>) -> Vec<Problem> {
        let library = &dresser.shared.library;
        let warning = |(index, pin): (usize, &Pin)| {
            let rule = pin.id.split_once(':').map_or(pin.id.as_str(), |(rule, _)| rule);
            let (cause, hint) = if plan.named(library, rule).is_none() {
                (format!("no rule has the id `{rule}`"), "load the mod that has it, or take the pin out")
            } else if pin.fate != Fate::Deleted && !placed.contains(&pin.id) {
                ("it no longer fits there, or its entry or piece is gone".into(), "move it, or take the pin out")
            } else {
                return None;
            };
            let problem = Problem::warning(format!("the pin on `{}/{}` does nothing: {cause}", self.id, pin.id));
            Some(self.place(problem.hint(hint), &[Step::Field("pins".into()), Step::Index(index)]))
        };
        self.pins.iter().enumerate().filter_map(warning).collect()
    }

    fn place(&self, problem: Problem, rest: &[Step]) -> Problem {
        Problem { place: Place::Scene([&self.path, rest].concat()), ..problem }
    }
}
