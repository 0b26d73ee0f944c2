//! The [`Dresser`]: owns a scene, keeps it dressed, and turns edits into diffs.

mod diff;
mod edit;
mod explain;
mod find;
mod open;
mod pick;
mod placed;
mod player;
mod put;
mod replay;
mod room;
mod shop;

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

pub use diff::Diff;
pub use edit::Edit;
pub use pick::Hit;
pub use placed::{Fixture, Placed, Placement, RoomView};
pub use replay::Leftover;
pub(crate) use room::{DressedRoom, Workspace};

use crate::{
    Problem,
    library::{Library, Plan},
    parallel,
    save::Save,
    scene::{Building, Scene},
};

/// What a [`Dresser`] starts from, besides its library and scene.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Mixed into every seed.
    pub seed: u64,
    /// The player's changes.
    pub save: Save,
}

/// A scene, dressed.
///
/// Results are in a stable order: by the ids of building, room and host.
#[derive(Debug)]
pub struct Dresser {
    pub(crate) shared: Shared,
    /// By building and then by id.
    pub(crate) rooms: Vec<DressedRoom>,
    seed: u64,
    warnings: Vec<Problem>,
    workspace: Workspace,
    /// Rooms that the edit in hand has dressed without entering.
    visited: Vec<usize>,
}

/// What every room reads while it is dressed.
#[derive(Debug)]
pub(crate) struct Shared {
    pub library: Arc<Library>,
    pub plans: Vec<Plan>,
    /// By id. Removed ones leave a gap, so that rooms can refer to the rest by index.
    pub buildings: Vec<Premises>,
    pub save: Save,
}

/// A building, less its rooms.
#[derive(Debug)]
pub(crate) struct Premises {
    pub building: Building,
    removed: bool,
    /// Worked out when a room with a shop is first dressed.
    quotas: Option<shop::Quotas>,
}

/// Totals over the rooms that are entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Totals {
    pub rooms: usize,
    pub furniture: usize,
    /// Furniture that carries something.
    pub hosts: usize,
    pub placements: usize,
    /// Entries that rules wanted, and that found no room.
    pub refused: usize,
}

impl Dresser {
    /// Dresses every room of a scene.
    ///
    /// # Errors
    /// The scene has a bad id or number, or names a piece that does not exist, or a model cannot be loaded.
    pub fn new(library: impl Into<Arc<Library>>, scene: Scene) -> Result<Self, Problem> {
        let mut dresser = Self::open(library, scene, Options::default())?;
        dresser.enter_all(&|_| ())?;
        Ok(dresser)
    }

    /// Dresses every room that is not yet entered. `progress` hears the share that is done, from any thread.
    ///
    /// # Errors
    /// A model cannot be loaded.
    pub fn enter_all(&mut self, progress: &(dyn Fn(f32) + Sync)) -> Result<(), Problem> {
        (0..self.rooms.len()).try_for_each(|room| self.prepare_shops(room))?;
        let (shared, total, done) = (&self.shared, self.rooms.len(), AtomicUsize::new(0));
        parallel::for_chunks(&mut self.rooms, |rooms| {
            let mut workspace = Workspace::default();
            for room in rooms.iter_mut().filter(|room| !room.entered) {
                room.dress(shared, &mut workspace)?;
                room.entered = true;
            }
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
        Ok(Diff::between(before, self.snapshot(&[room])))
    }

    /// Drops one room's dressing. The player's changes to it stay in the save.
    ///
    /// # Errors
    /// There is no such room.
    pub fn leave(&mut self, room: &str) -> Result<Diff, Problem> {
        let room = self.room_named(room)?;
        let before = self.snapshot(&[room]);
        self.rooms[room].undress();
        Ok(Diff::between(before, Vec::new()))
    }

    /// Every room, entered or not.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = RoomView<'_>> {
        self.rooms.iter().map(|room| room.view(&self.shared))
    }

    /// Everything that stands in the entered rooms.
    pub fn placements(&self) -> impl Iterator<Item = Placed<'_>> {
        self.rooms().flat_map(RoomView::placements)
    }

    /// A hash of every placement's id, piece and transform. It is the same on every machine.
    pub fn hash(&self) -> u64 {
        let of_rooms =
            |rooms: &[DressedRoom]| rooms.iter().map(|room| room.view(&self.shared).hash()).fold(0, u64::wrapping_add);
        parallel::map_chunks(&self.rooms, of_rooms).into_iter().fold(0, u64::wrapping_add)
    }

    /// How much was placed.
    pub fn totals(&self) -> Totals {
        let mut totals = Totals::default();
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
        totals
    }

    /// What was found wanting in the scene, and in the rules that the entered rooms used.
    pub fn warnings(&self) -> Vec<Problem> {
        let of_rules = self.shared.plans.iter().flat_map(Plan::in_use).flat_map(|ready| &ready.warnings);
        let mut warnings: Vec<_> =
            self.warnings.iter().chain(of_rules).cloned().chain(self.unmet_requirements()).collect();
        warnings.sort();
        warnings.dedup();
        warnings
    }

    /// The scene with all edits made, in the order of its ids.
    pub fn scene(&self) -> Scene {
        let kept = self.shared.buildings.iter().enumerate().filter(|(_, premises)| !premises.removed);
        let buildings = kept.map(|(index, premises)| {
            let rooms = self.rooms[self.rooms_of(index)].iter().map(|room| room.room.clone()).collect();
            Building { rooms, ..premises.building.clone() }
        });
        Scene { seed: self.seed, buildings: buildings.collect(), ..Scene::default() }
    }

    /// The player's changes.
    pub fn save(&self) -> &Save {
        &self.shared.save
    }

    /// The mods that it dresses with.
    pub fn library(&self) -> &Arc<Library> {
        &self.shared.library
    }

    /// Makes sure that a room is dressed, without entering it.
    pub(crate) fn visit(&mut self, room: usize) -> Result<(), Problem> {
        if !self.rooms[room].dressed {
            self.prepare_shops(room)?;
            self.rooms[room].dress(&self.shared, &mut self.workspace)?;
            self.visited.push(room);
        }
        Ok(())
    }

    /// What a client sees of some rooms.
    fn snapshot(&self, rooms: &[usize]) -> Vec<Placement> {
        rooms.iter().flat_map(|&room| self.rooms[room].view(&self.shared).placements()).map(Placement::from).collect()
    }
}
