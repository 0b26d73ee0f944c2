//! A scene in play.

use godot::prelude::*;
use setdress::{
    Assets, Diff, Options, Problem, SceneFile, World,
    geometry::Area,
    glam::{DVec2, Vec3},
    results::Explanations,
    save_file,
    scene_file::entity_to_json,
    stage::Stage,
};

use crate::{
    library::{SetdressLibrary, describe},
    results,
    values::{self, strings},
};

/// Keeps a scene dressed: takes edits, returns diffs, and makes no nodes.
///
/// A call that fails returns `false` or something empty, and [method get_error] says why.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct SetdressDresser {
    /// Mixed into every seed. It is read when a scene is opened.
    #[var]
    seed: i64,
    /// The share of plants that is grown, from 0 to 1. It is read when a scene is opened.
    #[var]
    #[init(val = 1.0)]
    plants: f32,
    world: Option<World>,
    /// The ground that was last asked for.
    land: Option<Area>,
    error: String,
}

#[godot_api]
impl SetdressDresser {
    /// Takes a scene's JSON and a save's, which may be empty. Nothing is dressed until [method enter_all].
    #[func]
    fn open_text(&mut self, library: Option<Gd<SetdressLibrary>>, scene: String, save: String) -> bool {
        self.open(library, SceneFile::parse("<scene>", scene), &save)
    }

    /// As [method open_text], for a file on disk. [method SetdressFiles.scene] finds one for a `res://` path.
    #[func]
    fn open_file(&mut self, library: Option<Gd<SetdressLibrary>>, path: String, save: String) -> bool {
        self.open(library, SceneFile::open(path.as_ref()), &save)
    }

    /// Opens the scene again as it now is, with other mods or another save. On failure nothing has changed.
    #[func]
    fn reopen(&mut self, library: Option<Gd<SetdressLibrary>>, save: String) -> bool {
        let scene = self.world.as_ref().map(|world| world.scene().into()).ok_or_else(closed);
        self.open(library, scene, &save)
    }

    /// Dresses the outdoors and every room.
    #[func]
    fn enter_all(&mut self) -> bool {
        self.with(|world| world.enter_all(&|_| ()).map(|()| true))
    }

    /// Dresses one room, such as `house/study`, and returns the diff.
    #[func]
    fn enter(&mut self, room: String) -> VarDictionary {
        self.changing(|world| world.enter(&room))
    }

    /// Drops one room's dressing, and returns the diff. The player's changes to it stay in the save.
    #[func]
    fn leave(&mut self, room: String) -> VarDictionary {
        self.changing(|world| world.leave(&room))
    }

    /// Dresses and plants all that is outside. [method get_everything] then has it.
    #[func]
    fn enter_outdoors(&mut self) -> bool {
        self.with(|world| world.enter_outdoors().map(|_| true))
    }

    /// Enters the rooms whose middle or furniture is within `range` of a point, leaves those that are a quarter further off,
    /// and returns the diff.
    #[func]
    fn enter_near(&mut self, point: Vector3, range: f64) -> VarDictionary {
        self.changing(|world| world.enter_near(Vec3::from(point.to_array()).into(), range))
    }

    /// Carries out an edit, which is a Dictionary or its JSON, and returns the diff.
    ///
    /// A diff has the ids that are `removed`, the entries that are `added` and `moved`, and for plants
    /// `removed_batches` and `added_batches`. An entry has `id`, `kind`, `set`, `piece`, `on`, `pose`, `scale` and a
    /// [SetdressModel] as its `model`. A placement's has its `item`, and a batch's a [member MultiMesh.buffer] with
    /// colours.
    #[func]
    fn apply(&mut self, edit: Variant) -> VarDictionary {
        self.changing(|world| world.apply_json(&values::json_text(&edit)?))
    }

    /// The diff that adds all that is dressed.
    #[func]
    fn get_everything(&mut self) -> VarDictionary {
        self.with(|world| results::diff(world, &world.everything()))
    }

    /// Twelve numbers for each placement and then each plant, as in [member MultiMesh.buffer].
    #[func]
    fn get_transforms(&mut self) -> PackedFloat32Array {
        self.with(|world| Ok(results::transforms(world)))
    }

    /// The ids of the buildings and objects.
    #[func]
    fn get_owners(&mut self) -> PackedStringArray {
        self.with(|world| {
            let scene = world.scene();
            Ok(strings(scene.buildings.iter().map(|it| &it.id).chain(scene.objects.iter().map(|it| &it.id))))
        })
    }

    /// Entries for the outside, floors, walls and furniture of a building or object. With no id, for ground and water.
    #[func]
    fn get_fixtures(&mut self, id: String) -> Array<VarDictionary> {
        if id.is_empty() {
            self.land = self.world.as_ref().and_then(|world| Stage::land_area(world));
        }

        self.with(|world| {
            let assets = world.assets();
            let stage =
                if id.is_empty() { Stage::of_land(assets, world) } else { Stage::of_owner(assets, world, &id)? };
            Ok(results::fixtures(&stage))
        })
    }

    /// Whether flat ground has to reach further than when [method get_fixtures] last gave it.
    #[func]
    fn has_outgrown_ground(&self) -> bool {
        self.world.as_ref().is_some_and(|world| Stage::has_outgrown(world, self.land))
    }

    /// A building, a room, furniture or an object as it now is, in the JSON that the edit `add` takes.
    #[func]
    fn get_entity(&mut self, id: String) -> String {
        self.with(|world| Ok(entity_to_json(&world.entity(&id)?)))
    }

    /// The height of the ground at `(x, z)`, or 0 off the terrain.
    #[func]
    fn get_ground_height(&mut self, point: Vector2) -> f32 {
        self.with(|world| Ok(world.land().height(DVec2::new(point.x.into(), point.y.into())).unwrap_or_default()))
    }

    /// What the player carries, oldest first, and then what is in the hand. Each has `id`, `piece`, `item` and `in_hand`.
    #[func]
    fn get_inventory(&mut self) -> Array<VarDictionary> {
        self.with(|world| {
            let entries = world.save().carried().map(|(thing, in_hand)| {
                let (id, piece, item) = (&*thing.id, &*thing.piece, thing.item.as_deref().unwrap_or_default());
                vdict! { "id" => id, "piece" => piece, "item" => item, "in_hand" => in_hand }
            });
            Ok(entries.collect())
        })
    }

    /// Whether a placement is a shop's stock.
    #[func]
    fn is_for_sale(&mut self, id: String) -> bool {
        self.with(|world| Ok(world.for_sale(&id).is_some()))
    }

    /// Why a host, a room, a building or a placement is as it is, in words.
    #[func]
    fn explain(&mut self, id: String) -> String {
        self.with(|world| Ok(Explanations::new(world, &id)?.to_string()))
    }

    /// Everything that looks like a mistake in the mods and the scene. It reads every model.
    #[func]
    fn check(&mut self) -> PackedStringArray {
        let options = self.options();
        self.with(|world| {
            let scene = (world.scene_file()?, Options { save: world.save().clone(), ..options });
            let assets = world.assets();
            Ok(strings(assets.check(Some(scene), &|_| ()).iter().map(|problem| assets.describe(problem))))
        })
    }

    /// The player's changes, as one line of JSON.
    #[func]
    fn get_save(&mut self) -> String {
        self.with(|world| Ok(world.save_text()))
    }

    /// Replaces a file on disk with the player's changes, in one step.
    #[func]
    fn write_save(&mut self, path: String) -> bool {
        self.with(|world| save_file::write(path.as_ref(), world.save()).map(|()| true))
    }

    /// Sixteen hexadecimal digits over every id, piece and transform. They are the same on every machine.
    #[func]
    fn get_hash(&mut self) -> String {
        self.with(|world| Ok(format!("{:016x}", world.hash())))
    }

    /// The placements, as the command line writes them.
    #[func]
    fn get_json(&mut self) -> String {
        self.with(|world| {
            let mut text = Vec::new();
            world.write_json(&mut text).map_err(|error| Problem::error(error.to_string()))?;
            Ok(String::from_utf8_lossy(&text).into_owned())
        })
    }

    /// Those of the scene, and of the rules that have been used.
    #[func]
    fn get_warnings(&mut self) -> PackedStringArray {
        self.with(|world| Ok(strings(world.warnings().iter().map(|problem| world.describe(problem)))))
    }

    /// Why the last call failed. It is empty if that succeeded.
    #[func]
    fn get_error(&self) -> GString {
        (&self.error).into()
    }
}

impl SetdressDresser {
    fn options(&self) -> Options {
        Options { seed: self.seed as u64, plants: self.plants, ..Options::default() }
    }

    fn open(&mut self, library: Option<Gd<SetdressLibrary>>, scene: Result<SceneFile, Problem>, save: &str) -> bool {
        let assets: Option<Assets> = library.and_then(|library| library.bind().assets.clone());
        let opened = scene.and_then(|scene| {
            let assets = assets.ok_or_else(|| Problem::error("the library is null, or has loaded no mods"))?;
            let save = if save.is_empty() { Default::default() } else { save_file::parse("<save>", save)? };
            assets.open(scene, Options { save, ..self.options() })
        });
        self.error = opened.as_ref().err().map(describe).unwrap_or_default();
        opened.map(|world| self.world = Some(world)).is_ok()
    }

    fn changing(&mut self, change: impl FnOnce(&mut World) -> Result<Diff, Problem>) -> VarDictionary {
        self.with(|world| change(world).and_then(|diff| results::diff(world, &diff)))
    }

    /// Keeps the problem, if there is one, and returns the empty value in its place.
    fn with<T: Default>(&mut self, work: impl FnOnce(&mut World) -> Result<T, Problem>) -> T {
        let result = match &mut self.world {
            Some(world) => work(world).map_err(|problem| world.describe(&problem)),
            None => Err(describe(&closed())),
        };
        self.error = result.as_ref().err().cloned().unwrap_or_default();
        result.unwrap_or_default()
    }
}

fn closed() -> Problem {
    Problem::error("no scene is open")
}
