//! Takes a scene in, sorted so that the order in which it was written changes nothing.

use std::{mem::take, sync::Arc};

use super::{DressedRoom, Dresser, Garden, Options, Premises, Shared, room::DressedHost, vet};
use crate::{
    Problem,
    library::{Library, Plan},
    parallel,
    random::Key,
    scene::{Building, Furniture, Room, Scene},
};

impl Dresser {
    /// Takes a scene and dresses none of it, so that a game can [`enter`](Self::enter) rooms as the player walks.
    ///
    /// # Errors
    /// The scene has a bad id or number, or names a piece that does not exist, or the save is damaged.
    pub fn open(library: impl Into<Arc<Library>>, mut scene: Scene, options: Options) -> Result<Self, Problem> {
        options.save.check()?;
        let (buildings, seeds) = (Vec::with_capacity(scene.buildings.len()), Key(scene.seed).with(options.seed));
        let mut dresser = Self {
            shared: Shared { library: library.into(), plans: Vec::new(), buildings, save: options.save, seeds },
            rooms: Vec::with_capacity(scene.buildings.iter().map(|building| building.rooms.len()).sum()),
            outside: Default::default(),
            garden: Garden::new(take(&mut scene.paint), options.plants)?,
            seed: scene.seed,
            planner: Default::default(),
            history: Default::default(),
            hidden: Vec::new(),
            enters_all: false,
            workspace: Default::default(),
            visited: Vec::new(),
            unrecorded: None,
        };
        let order =
            vet::order(&scene.buildings, |building| &building.id).map_err(|problem| problem.within("buildings"))?;
        let in_building = |index: usize| move |problem: Problem| problem.at_index(index).within("buildings");
        let mut rooms = take(&mut dresser.rooms);
        for (index, &written) in order.iter().enumerate() {
            let mut building = take(&mut scene.buildings[written]);
            dresser
                .plan_rooms(&mut building, index, &in_building(written), &mut rooms)
                .map_err(in_building(written))?;
            dresser.shared.buildings.push(Premises { building, quotas: None });
        }
        parallel::for_chunks(&mut rooms, |rooms| {
            DressedRoom::each(rooms, |room| {
                room.furnish(&dresser.shared).map_err(in_building(order[room.building as usize]))
            })
        })?;
        dresser.rooms = rooms;
        dresser.open_outside(scene, &order)?;
        Ok(dresser)
    }

    /// Checks a building that will have `index`, and moves its rooms out to `rooms`, in order and with their plans.
    pub(super) fn plan_rooms(
        &mut self,
        building: &mut Building,
        index: usize,
        place: &dyn Fn(Problem) -> Problem,
        rooms: &mut Vec<DressedRoom>,
    ) -> Result<(), Problem> {
        vet::building(building)?;
        let mut unsorted = take(&mut building.rooms);
        for written in vet::order(&unsorted, |room| &room.id).map_err(|problem| problem.within("rooms"))? {
            let place = |problem: Problem| place(problem.at_index(written).within("rooms"));
            rooms.push(self.plan_room(building, index, take(&mut unsorted[written]), written, &place));
        }
        Ok(())
    }

    pub(super) fn plan_room(
        &mut self,
        building: &Building,
        index: usize,
        room: Room,
        written: usize,
        place: &dyn Fn(Problem) -> Problem,
    ) -> DressedRoom {
        let (plan, manner) =
            self.planner.plan(&mut self.shared, [&room.character, &building.character], Some(&room.sets), place);
        DressedRoom::new(index as u32, self.shared.seeds.with(building.seed()), room, written as u32, plan, manner)
    }
}

impl DressedRoom {
    /// Checks the room, sorts its furniture and finds each its piece. A problem's place is a path from the building.
    pub(super) fn furnish(&mut self, shared: &Shared) -> Result<(), Problem> {
        let (plan, written, room) = (self.plan(shared), self.written as usize, &mut self.room);
        let in_room = |problem: Problem| problem.at_index(written).within("rooms");
        vet::room(room).map_err(in_room)?;
        let in_list = |problem: Problem| in_room(problem.within("furniture"));
        self.hosts.reserve_exact(room.furniture.len());
        for (index, furniture) in room.furniture.iter().enumerate() {
            self.hosts
                .push(host(&shared.library, plan, furniture).map_err(|problem| in_list(problem.at_index(index)))?);
        }
        if !room.furniture.is_sorted_by(|a, b| a.id.bytes().lt(b.id.bytes())) {
            let order = vet::order(&room.furniture, |furniture| &furniture.id).map_err(in_list)?;
            permute(order, |a, b| {
                room.furniture.swap(a, b);
                self.hosts.swap(a, b);
            });
        }
        Ok(())
    }
}

fn host(library: &Library, plan: &Plan, furniture: &Furniture) -> Result<DressedHost, Problem> {
    vet::id(&furniture.id)?;
    vet::furniture(furniture)?;
    let mut named = furniture.overrides.iter().filter_map(|choice| choice.rule.as_ref());
    if let Some(rule) = named.find(|rule| plan.named(library, rule).is_none()) {
        let known = library.rulebook.rules().map(|rule| rule.id.as_str());
        return Err(Problem::error(format!("no rule has the id `{rule}`")).suggest(rule, known).within("dressing"));
    }
    let piece = library.catalog.named(&furniture.piece, &plan.setting.sets);
    piece.map(DressedHost::new).ok_or_else(|| library.no_piece(&furniture.piece).within("piece"))
}

/// Swaps items until each place holds the one that `order` names for it.
fn permute(mut order: Vec<usize>, mut swap: impl FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        while order[place] != start {
            let source = std::mem::replace(&mut order[place], place);
            swap(place, source);
            place = source;
        }
        order[place] = place;
    }
}
