//! What the pages have been told to draw. It builds again only what an edit has touched.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use setdress::{
    Assets, Batch, Diff, Dresser, Problem,
    geometry::Area,
    scene::{Entity, Scene},
    scene_file::entity_to_json,
    stage::{Node, Stage},
};

use crate::{models::Models, plants};

/// The owner of the ground and the water. No id in a scene is empty.
const LAND: &str = "";

/// One model, standing somewhere in the world.
#[derive(Clone, PartialEq, Serialize)]
pub struct Drawn {
    id: String,
    kind: &'static str,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<String>,
    model: u32,
    position: [f64; 3],
    rotation: [f32; 4],
    scale: [f32; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    outward: Option<[f32; 3]>,
    /// Its share of the drawn hash. A fixed node has none.
    #[serde(serialize_with = "hexadecimal")]
    digest: u64,
    /// The page is told only whether there is one.
    #[serde(serialize_with = "presence", skip_serializing_if = "Option::is_none")]
    plants: Option<Arc<Batch>>,
}

/// `removed` is applied first. What is added replaces whatever has its id.
#[derive(Default, Serialize)]
pub struct Changes {
    removed: Vec<String>,
    added: Vec<Drawn>,
    /// Buildings, objects, ponds and paths by id, as a scene's file has them. `null` is one that has gone.
    owners: BTreeMap<String, Value>,
}

#[derive(Default)]
pub struct Mirror {
    pub models: Models,
    /// By the id of the placement or the batch.
    placed: BTreeMap<String, Drawn>,
    /// By owner, and then by id.
    fixed: BTreeMap<String, BTreeMap<String, Drawn>>,
    owners: BTreeMap<String, Value>,
    /// The ground that is drawn.
    land: Option<Area>,
    /// The sum of the digests of `placed`.
    hash: u64,
}

impl Drawn {
    pub fn new(node: Node, digest: u64, models: &mut Models) -> Self {
        Self {
            model: models.number(&node),
            position: node.position.into(),
            rotation: node.rotation.to_array().map(|number| number as f32),
            scale: node.scale.into(),
            outward: node.outward.map(Into::into),
            id: node.id,
            kind: node.kind,
            name: node.name,
            on: node.on,
            digest,
            plants: node.copies,
        }
    }
}

impl Mirror {
    pub fn new(assets: &Assets, dresser: &Dresser) -> Result<Self, Problem> {
        let Scene { buildings, objects, water, paths, .. } = dresser.scene();
        let standing = buildings.iter().map(|it| &it.id).chain(objects.iter().map(|it| &it.id));
        let lying = water.iter().map(|it| &it.id).chain(paths.iter().map(|it| &it.id));
        let ids: Vec<_> = standing.chain(lying).map(|id| id.to_string()).chain([Entity::TERRAIN.into()]).collect();
        let mut mirror = Self::default();
        mirror.follow(assets, dresser, &dresser.everything(), &ids)?;
        Ok(mirror)
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn everything(&self) -> Changes {
        let fixed = self.fixed.values().flat_map(BTreeMap::values);
        let added = fixed.chain(self.placed.values()).cloned().collect();
        Changes { removed: Vec::new(), added, owners: self.owners.clone() }
    }

    /// Takes in a diff, and builds again the owners of the things that were `edited`.
    pub fn follow(
        &mut self,
        assets: &Assets,
        dresser: &Dresser,
        diff: &Diff,
        edited: &[String],
    ) -> Result<Changes, Problem> {
        let mut changes = Changes::default();
        changes.removed.extend(diff.removed.iter().chain(&diff.removed_batches).filter_map(|id| self.forget(id)));
        let placements = || diff.added.iter().chain(&diff.moved);
        for (node, placement) in Stage::of_placements(assets, placements())?.nodes.into_iter().zip(placements()) {
            let drawn = Drawn::new(node, placement.digest(), &mut self.models);
            self.place(&placement.id, drawn, &mut changes);
        }
        for batch in &diff.added_batches {
            if let Some(node) = plants::node(assets, batch, &mut self.models)? {
                let drawn = Drawn::new(node, batch.digest(), &mut self.models);
                self.place(&batch.id, drawn, &mut changes);
            }
        }

        let mut owners: BTreeSet<_> = edited.iter().filter_map(|id| id.split('/').next().map(String::from)).collect();
        let mut is_land_edited = false;
        for id in &owners {
            let [was_land, is_land] = self.describe(dresser, id, &mut changes);
            is_land_edited |= was_land || is_land;
        }
        if is_land_edited || Stage::has_outgrown(dresser, self.land) {
            self.lay_land(assets, dresser, &mut changes);
        }
        if is_land_edited {
            // Objects stand on the ground, which a pond digs into.
            let objects = dresser.exteriors().filter(|exterior| !exterior.is_building());
            owners.extend(objects.map(|object| object.id().to_string()));
        }
        for id in &owners {
            let stage = Stage::of_owner_with(assets, dresser, id, &mut |shell, id| self.models.shell(shell, id))?;
            self.refix(id, stage, &mut changes);
        }
        Ok(changes)
    }

    /// The plants of each batch. One that has gone since it was asked for has none.
    pub fn copies(&self, ids: &[String]) -> Vec<Vec<plants::Instance>> {
        let batch = |id| self.placed.get(id)?.plants.as_deref();
        ids.iter().map(|id| batch(id).map(plants::copies).unwrap_or_default()).collect()
    }

    /// Returns the id that the pages know it by.
    fn forget(&mut self, id: &str) -> Option<String> {
        let old = self.placed.remove(id)?;
        self.hash = self.hash.wrapping_sub(old.digest);
        Some(old.id)
    }

    fn place(&mut self, id: &str, drawn: Drawn, changes: &mut Changes) {
        self.forget(id);
        self.hash = self.hash.wrapping_add(drawn.digest);
        self.placed.insert(id.into(), drawn.clone());
        changes.added.push(drawn);
    }

    /// Tells the pages what an owner now is. Returns whether it was a part of the land, and whether it is.
    fn describe(&mut self, dresser: &Dresser, id: &str, changes: &mut Changes) -> [bool; 2] {
        let is_land = |owner: &Value| id == Entity::TERRAIN || owner["noun"] == "water" || owner["noun"] == "path";
        let owner = dresser.entity(id).map_or(Value::Null, |entity| {
            // The page has no use for a terrain's heights.
            let text =
                if let Entity::Terrain(_) = entity { json!({"id": id}).to_string() } else { entity_to_json(&entity) };
            json!({"noun": entity.noun(), "entity": serde_json::from_str::<Value>(&text).expect("it is JSON")})
        });
        let old = if owner.is_null() { self.owners.remove(id) } else { self.owners.insert(id.into(), owner.clone()) };
        let answer = [old.as_ref().is_some_and(is_land), is_land(&owner)];
        changes.owners.insert(id.into(), owner);
        answer
    }

    /// The ground's models are large, so those that it replaces are let go.
    fn lay_land(&mut self, assets: &Assets, dresser: &Dresser, changes: &mut Changes) {
        let numbers = |mirror: &Self| {
            BTreeSet::from_iter(mirror.fixed.get(LAND).into_iter().flatten().map(|(_, drawn)| drawn.model))
        };
        let old = numbers(self);
        self.land = Stage::land_area(dresser);
        self.refix(LAND, Stage::of_land(assets, dresser), changes);
        self.models.forget(&(&old - &numbers(self)));
    }

    /// Replaces an owner's fixed nodes, and tells the pages only of those that differ.
    fn refix(&mut self, owner: &str, stage: Stage, changes: &mut Changes) {
        let (mut old, mut new) = (self.fixed.remove(owner).unwrap_or_default(), BTreeMap::new());
        for node in stage.nodes {
            let drawn = Drawn::new(node, 0, &mut self.models);
            if old.remove(&drawn.id).as_ref() != Some(&drawn) {
                changes.added.push(drawn.clone());
            }
            new.insert(drawn.id.clone(), drawn);
        }
        changes.removed.extend(old.into_keys());
        self.fixed.insert(owner.into(), new);
    }
}

/// A number in JavaScript cannot hold 64 bits.
fn hexadecimal<S: Serializer>(digest: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{digest:x}"))
}

fn presence<S: Serializer>(batch: &Option<Arc<Batch>>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(batch.is_some())
}
