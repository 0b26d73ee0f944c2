//! The [`Dresser`]: owns a scene, keeps it dressed, and turns edits into diffs.

mod choices;
mod compose;
mod diff;
mod edit;
mod explain;
mod find;
mod guides;
mod history;
mod leftovers;
mod near;
mod open;
mod outside;
mod pick;
mod pins;
mod placed;
mod planner;
mod plants;
mod player;
mod put;
mod quotas;
mod replay;
mod room;
mod shop;
mod store;
mod story;
mod vet;
mod view;

use std::{
    collections::BTreeSet,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

pub use choices::Choices;
pub use diff::Diff;
pub use edit::Edit;
pub use leftovers::Leftover;
pub use outside::{Exterior, Structure};
pub use pick::Hit;
pub use placed::{Placed, Placement};
pub(crate) use room::{DressedRoom, Workspace};
pub use view::{Fixture, RoomView};

use self::{diff::Delta, history::History, outside::Outside, planner::Planner, plants::Garden, view::Indoor};
use crate::{
    Name, Problem,
    library::{Library, Plan},
    parallel,
    random::Key,
    save::Save,
    scene::{Building, Scene},
};

/// What a [`Dresser`] starts from, besides its library and scene.
#[derive(Clone, Debug)]
pub struct Options {
    /// Mixed into every seed.
    pub seed: u64,
    /// The player's changes.
    pub save: Save,
    /// The share of plants that is grown, from 0 to 1. Fewer are always some of the same, and nothing else changes.
    pub plants: f32,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 0, save: Save::default(), plants: 1.0 }
    }
}

/// A scene, dressed.
///
/// Results are in a stable order: rooms by the ids of building, room and host, and then the outdoors by owner.
#[derive(Debug)]
pub struct Dresser {
    pub(crate) shared: Shared,
    /// By building and then by id.
    pub(crate) rooms: Vec<DressedRoom>,
    outside: Outside,
    garden: Garden,
    /// The scene's own.
    seed: u64,
    planner: Planner,
    history: History,
    /// What the client has been told to hide for a drag.
    hidden: Vec<Placement>,
    /// Whether rooms that are added are entered at once.
    enters_all: bool,
    workspace: Workspace,
    /// Rooms that the edit in hand has dressed without entering.
    visited: Vec<usize>,
    /// [`Save::unrecorded`], once the player has lifted something.
    unrecorded: Option<BTreeSet<Name>>,
}

/// What every room reads while it is dressed.
#[derive(Debug)]
pub(crate) struct Shared {
    pub library: Arc<Library>,
    pub plans: Vec<Plan>,
    /// By id.
    pub buildings: Vec<Premises>,
    pub save: Save,
    /// Of the scene's seed and the options'.
    seeds: Key,
}

/// A building, less its rooms.
#[derive(Debug)]
pub(crate) struct Premises {
    pub building: Building,
    /// Worked out when a room with a shop is first dressed.
    quotas: Option<quotas::Quotas>,
}

/// Totals over what is entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Totals {
    pub rooms: usize,
    pub furniture: usize,
    /// Furniture that carries something.
    pub hosts: usize,
    /// Buildings with an outside, and free-standing objects.
    pub exteriors: usize,
    /// Plants aside.
    pub placements: usize,
    /// Leaves and stems count one each.
    pub plants: usize,
    /// Entries that rules wanted indoors, and that found no room.
    pub refused: usize,
}

impl Dresser {
    /// Dresses all of a scene.
    ///
    /// # Errors
    /// The scene has a bad id or number, or names a piece that does not exist, or a model cannot be loaded.
    pub fn new(library: impl Into<Arc<Library>>, scene: Scene) -> Result<Self, Problem> {
        let mut dresser = Self::open(library, scene, Options::default())?;
        dresser.enter_all(&|_| ())?;
        Ok(dresser)
    }

    /// Dresses the outdoors and every room. `progress` hears the share of rooms that is done, from any thread.
    ///
    /// # Errors
    /// A model cannot be loaded.
    pub fn enter_all(&mut self, progress: &(dyn Fn(f32) + Sync)) -> Result<(), Problem> {
        self.outside.enter(&self.shared)?;
        if self.enter_garden()? {
            self.garden.flora.assume_told();
        }
        (0..self.rooms.len()).try_for_each(|room| self.prepare_shops(room))?;
        let (shared, total, done) = (&self.shared, self.rooms.len(), AtomicUsize::new(0));
        self.enters_all = true;
        parallel::for_chunks(&mut self.rooms, |rooms| {
            let mut workspace = Workspace::default();
            DressedRoom::each(rooms, |room| {
                if !room.entered {
                    room.dress(shared, &mut workspace)?;
                    room.entered = true;
                }
                Ok(())
            })?;
            progress((done.fetch_add(rooms.len(), Ordering::Relaxed) + rooms.len()) as f32 / total as f32);
            Ok(())
        })
    }

    /// Dresses one room, such as `house/study`, and returns what is in it.
    ///
    /// # Errors
    /// There is no such room, or a model cannot be loaded.
    pub fn enter(&mut self, room: &str) -> Result<Diff, Problem> {
        let room = self.room_named(room)?;
        let before = self.snapshot(&[room]);
        self.visiting(|dresser| dresser.visit(room).map(|()| dresser.rooms[room].entered = true))?;
        Ok(self.publish(Delta { before, after: self.snapshot(&[room]) }))
    }

    /// Drops one room's dressing. The player's changes to it stay in the save.
    ///
    /// # Errors
    /// There is no such room.
    pub fn leave(&mut self, room: &str) -> Result<Diff, Problem> {
        let room = self.room_named(room)?;
        let before = self.snapshot(&[room]);
        self.rooms[room].undress();
        self.enters_all = false;
        Ok(self.publish(Delta { before, after: Vec::new() }))
    }

    /// Every room, entered or not.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = RoomView<'_>> {
        self.rooms.iter().map(|room| room.view(&self.shared))
    }

    /// What stands in the entered rooms, and outdoors once that is entered. A carrier comes before its load.
    ///
    /// Plants are in the [`batches`](Self::batches).
    pub fn placements(&self) -> impl Iterator<Item = Placed<'_>> {
        self.rooms().flat_map(RoomView::placements).chain(self.exteriors().flat_map(Exterior::placements))
    }

    /// The diff that takes a client from nothing to all that is entered.
    pub fn everything(&self) -> Diff {
        let added = self.placements().map(Placement::from).collect();
        Diff { added, added_batches: self.batches().cloned().collect(), ..Diff::default() }
    }

    /// A hash of every placement's and plant's id, piece and transform. It is the same on every machine.
    pub fn hash(&self) -> u64 {
        let of_rooms = |rooms: &[DressedRoom]| sum(rooms.iter().map(|room| room.view(&self.shared).hash()));
        let of_exteriors = |exteriors: &[Exterior]| sum(exteriors.iter().map(|exterior| exterior.hash()));
        let exteriors: Vec<_> = self.exteriors().collect();
        sum(parallel::map_chunks(&self.rooms, of_rooms)
            .into_iter()
            .chain(parallel::map_chunks(&exteriors, of_exteriors))
            .chain([Self::plant_hash(self.batches())]))
    }

    /// The wrapping sum of the [`digest`](Placement::digest) of every placement and batch that a client should now be showing.
    ///
    /// A client that sums the digests of what it really shows can so prove that it has missed no diff.
    pub fn drawn_hash(&self) -> u64 {
        let all = sum(self.placements().map(|placed| Placement::from(placed).digest()));
        let hidden = sum(self.hidden.iter().map(Placement::digest));
        all.wrapping_sub(hidden).wrapping_add(Self::plant_hash(self.garden.flora.drawn()))
    }

    /// How much was placed.
    pub fn totals(&self) -> Totals {
        let mut totals = Totals { plants: self.garden.flora.count(), ..Totals::default() };
        for room in self.rooms.iter().filter(|room| room.entered) {
            totals.rooms += 1;
            totals.furniture += room.hosts.len();
            totals.placements += room.puts.len();
            for (index, host) in room.hosts.iter().enumerate() {
                let shown = room.objects_of(index).iter().filter(|object| !object.hidden).count();
                totals.hosts += usize::from(shown > 0);
                totals.placements += shown;
                totals.refused += usize::from(host.shortfall.missing);
            }
        }
        for exterior in self.exteriors() {
            totals.exteriors += 1;
            totals.placements += exterior.placements().count();
        }
        totals
    }

    /// What was found wanting in the scene, and in the rules that have been used.
    pub fn warnings(&self) -> Vec<Problem> {
        let of_rules = self.shared.plans.iter().flat_map(Plan::in_use).flat_map(|(_, ready)| &ready.warnings);
        let mut warnings: Vec<_> =
            self.planner.warnings.iter().chain(of_rules).cloned().chain(self.unmet_requirements()).collect();
        warnings.sort();
        warnings.dedup();
        warnings
    }

    /// The scene with all edits made, in the order of its ids.
    pub fn scene(&self) -> Scene {
        let buildings = (0..self.shared.buildings.len()).map(|index| self.whole_building(index)).collect();
        let Outside { objects, terrain, water, paths, .. } = &self.outside;
        let (objects, water) = (objects.values().cloned().collect(), water.values().cloned().collect());
        Scene {
            seed: self.seed,
            buildings,
            objects,
            terrain: terrain.clone(),
            water,
            paths: paths.values().cloned().collect(),
            paint: self.garden.paint.clone(),
        }
    }

    /// The player's changes.
    pub fn save(&self) -> &Save {
        &self.shared.save
    }

    /// The mods that it dresses with.
    pub fn library(&self) -> &Arc<Library> {
        &self.shared.library
    }

    fn whole_building(&self, index: usize) -> Building {
        let rooms = self.rooms[self.rooms_of(index)].iter().map(|room| room.room.clone()).collect();
        Building { rooms, ..self.shared.buildings[index].building.clone() }
    }

    /// Makes sure that a room is dressed, without entering it.
    fn visit(&mut self, room: usize) -> Result<(), Problem> {
        if !self.rooms[room].dressed {
            self.prepare_shops(room)?;
            self.rooms[room].dress(&self.shared, &mut self.workspace)?;
            self.visited.push(room);
        }
        Ok(())
    }

    /// Runs an edit that may dress rooms which are not entered, and drops their dressing afterwards.
    fn visiting<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> T {
        let result = edit(self);
        for room in std::mem::take(&mut self.visited) {
            if !self.rooms[room].entered {
                self.rooms[room].undress();
            }
        }
        result
    }

    /// What a client sees of some rooms.
    fn snapshot(&self, rooms: &[usize]) -> Vec<Placement> {
        rooms.iter().flat_map(|&room| self.rooms[room].view(&self.shared).placements()).map(Placement::from).collect()
    }
}

/// Hashes are summed, so that the order of rooms and of threads does not count.
fn sum(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}
