//! Carries out one edit on a scene or a save that is kept in a file.

use std::{collections::BTreeSet, path::Path};

use setdress_core::{Diff, Dresser, Edit, Options, Problem, RoomView};

use crate::{Assets, files, lock::Lock, save_file, scene_file::SceneFile};

/// The files and the seed that together give one dressed world.
#[derive(Clone, Copy, Debug)]
pub struct Playthrough<'a> {
    /// The scene's file.
    pub scene: &'a Path,
    /// The file of the player's changes. It need not exist yet.
    pub save: Option<&'a Path>,
    /// Mixed into every seed.
    pub seed: u64,
}

impl Playthrough<'_> {
    /// Reads the files, as [`Assets::open`] takes them.
    pub fn read(&self) -> Result<(SceneFile, Options), Problem> {
        let scene = SceneFile::open(self.scene)?;
        let save = self.save.map(save_file::open).transpose()?.unwrap_or_default();
        Ok((scene, Options { seed: self.seed, save }))
    }

    /// Makes an edit, writes it to the scene or to the save, and says what changed. Only the rooms in reach are dressed.
    ///
    /// Edits to one file take turns, from any process. A refused edit changes no file. `warn` hears the scene's
    /// warnings while the file is still as their positions have it.
    pub fn apply(&self, assets: &Assets, edit: &Edit, warn: impl FnOnce(Vec<Problem>)) -> Result<Diff, Problem> {
        let target = if edit.changes_scene() { Some(self.scene) } else { self.save };
        let target = target.ok_or_else(|| Problem::error("this edit is the player's, so it needs a save"))?;
        let _turn = Lock::new(target)?;
        let (mut file, options) = self.read()?;
        let mut dresser = assets.open(&mut file, options)?;
        for room in rooms_in_reach(&dresser, edit) {
            dresser.enter(&room)?;
        }
        let diff = dresser.apply(edit)?;
        warn(Assets::scene_warnings(&file, &dresser));
        if edit.changes_scene() {
            files::write_atomically(target, |out| out.write_all(file.rewritten(&dresser.scene()).as_bytes()))?;
        } else {
            save_file::write(target, dresser.save())?;
        }
        Ok(diff)
    }
}

/// The ids of the rooms in which an edit can change something.
fn rooms_in_reach(dresser: &Dresser, edit: &Edit) -> BTreeSet<String> {
    let named = |id| dresser.rooms().filter(move |room| is_named(*room, id));
    let shops = |id: &str| {
        let building = id.split('/').next().unwrap_or(id);
        let rooms = dresser.rooms().filter(|room| room.has_shop() && is_named(*room, building));
        rooms.map(RoomView::id).collect::<Vec<_>>()
    };
    let holding = |wanted: &dyn Fn(&str) -> bool| {
        let rooms = dresser.save().buildings.iter().flat_map(|(building, saved)| {
            let rooms = saved.rooms.iter();
            let rooms = rooms.filter(|(_, room)| room.put.iter().flat_map(|put| &put.bundle).any(|it| wanted(&it.id)));
            rooms.map(move |(room, _)| format!("{building}/{room}"))
        });
        let rooms: BTreeSet<_> = rooms.collect();
        dresser.rooms().map(RoomView::id).filter(|room| rooms.contains(room)).collect::<Vec<_>>()
    };
    let rooms = |id| named(id).map(RoomView::id).collect::<Vec<_>>();
    let object = |id| [rooms(id), holding(&|thing| thing == id)].concat();
    let reached = match edit {
        // The goods of a shelf that goes are shared among the others.
        Edit::Remove { id } if named(id).any(|room| room.has_shop()) => [rooms(id), shops(id)].concat(),
        Edit::Move { id, .. } | Edit::Remove { id } => rooms(id),
        Edit::Take { id } | Edit::PickUp { id } | Edit::Buy { id, item: None } => object(id),
        Edit::Put { id, on, .. } => [object(id), rooms(on)].concat(),
        Edit::Buy { id, .. } | Edit::SetStock { id, .. } => shops(id),
        // Goods that were bought get new ids, wherever they stand.
        Edit::Restock { id } => [shops(id), holding(&|thing| thing.split('/').next() == id.split('/').next())].concat(),
        _ => dresser.rooms().map(RoomView::id).collect(),
    };
    reached.into_iter().collect()
}

/// Whether `id` is the room's, its building's, or that of something in it.
pub(crate) fn is_named(room: RoomView, id: &str) -> bool {
    id.split('/').nth(1).is_none_or(|name| name == room.room().id)
        && room.id().split('/').next() == id.split('/').next()
}
