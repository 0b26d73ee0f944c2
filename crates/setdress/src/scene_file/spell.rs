//! Spells a scene as its file would.

use glam::{DVec2, DVec3, Vec3};
use setdress_core::{
    content::{LevelPick, Personality},
    scene::*,
};

use super::form::{
    Fields, Form,
    Layout::{Column, Keyed, Named, Row},
};
use crate::{
    read::scene::{HeightMaps, PATH_WIDTH, WATER_DEPTH},
    save_file::text::ThingText,
};

/// A building that `is_settled` is spelled by its id alone.
pub fn scene(scene: &Scene, maps: &HeightMaps, is_settled: impl Fn(&Building) -> bool) -> Form {
    let buildings = scene.buildings.iter().map(|it| if is_settled(it) { named(&it.id).done() } else { building(it) });
    Fields::default()
        .with("format", Form::plain(1))
        .plain("seed", scene.seed.cast_signed(), 0)
        .with("buildings", Form::List(Named, buildings.collect()))
        .list("objects", Named, &scene.objects, object)
        .list("paths", Named, &scene.paths, path)
        .list("water", Named, &scene.water, water)
        .maybe("terrain", scene.terrain.as_ref().map(|it| terrain(it, maps)))
        .list("paint", Keyed, &Vec::from_iter(&scene.paint), |(name, tiles)| layer(name, tiles))
        .done()
}

fn layer(name: &str, tiles: &Layer) -> Form {
    let tile = |([x, z], tile): (&[i32; 2], &Tile)| named(&format!("{x},{z}")).text("runs", Some(&tile.to_string()));
    named(name).with("tiles", Form::List(Keyed, tiles.iter().map(|it| tile(it).done()).collect())).done()
}

pub fn entity(entity: &Entity, maps: &HeightMaps) -> Form {
    match entity {
        Entity::Building(it) => building(it),
        Entity::Room(it) => room(it),
        Entity::Furniture(it) => furniture(it),
        Entity::Part(it) => part(it),
        Entity::Object(it) => object(it),
        Entity::Water(it) => water(it),
        Entity::Path(it) => path(it),
        Entity::Terrain(it) => terrain(it, maps),
    }
}

fn named(id: &str) -> Fields {
    Fields::default().with("id", Form::text(id))
}

fn building(building: &Building) -> Form {
    let default = Building { id: building.id.clone(), ..Building::default() };
    let fields = named(&building.id)
        .plain("seed", building.seed().cast_signed(), default.seed().cast_signed())
        .pose(building.pose)
        .character(&building.character)
        .text("group", building.group.as_deref())
        .plain("links", building.links, true);
    let fields = match &building.structure {
        Some(model @ Structure::Model { .. }) => fields.with("model", Fields::default().structure(model).done()),
        Some(shell) => fields.structure(shell),
        None => fields,
    };
    fields.list("parts", Named, &building.parts, part).list("rooms", Named, &building.rooms, room).pins(&building.pins)
}

fn room(room: &Room) -> Form {
    named(&room.id)
        .plain("seed", room.seed(), Room { id: room.id.clone(), ..Room::default() }.seed())
        .pose(room.pose)
        .maybe("size", room.size.map(|size| Form::numbers(size.to_array())))
        .character(&room.character)
        .list("sets", Row, &room.sets, |set| Form::text(set))
        .list("furniture", Named, &room.furniture, furniture)
        .done()
}

fn furniture(furniture: &Furniture) -> Form {
    named(&furniture.id)
        .with("piece", Form::text(&furniture.piece))
        .plain("seed", furniture.seed(), Furniture { seed: None, ..furniture.clone() }.seed())
        .pose(furniture.pose)
        .scale(furniture.scale)
        .text("group", furniture.group.as_deref())
        .maybe("dressing", dressing(&furniture.overrides))
        .pins(&furniture.pins)
}

fn dressing(overrides: &[Override]) -> Option<Form> {
    let choice = |it: &Override| it.rule.as_deref().map_or(Form::plain(false), Form::text);
    let by_level = |it: &Override| {
        let level = match it.levels.unwrap_or(LevelPick::All) {
            LevelPick::Number(number) => number.to_string(),
            word => format!("{word:?}").to_lowercase(),
        };
        format!("\"{level}\": {}", choice(it).written(""))
    };
    match overrides {
        [] => None,
        [whole @ Override { levels: None, .. }] => Some(choice(whole)),
        _ => Some(Form::Value(format!("{{{}}}", overrides.iter().map(by_level).collect::<Vec<_>>().join(", ")))),
    }
}

fn part(part: &Part) -> Form {
    named(&part.id)
        .text("parent", part.parent.as_deref())
        .pose(part.pose)
        .plain("links", part.links, true)
        .structure(&part.structure)
        .done()
}

fn shell(shell: &Shell) -> Form {
    let roof = match shell.roof {
        Roof::Flat => "flat",
        Roof::Gable => "gable",
        Roof::Hip => "hip",
    };
    Fields::default()
        .list("outline", Row, &shell.outline, |point| Form::numbers(point.to_array()))
        .with("height", Form::plain(shell.height))
        .plain("footing", shell.footing, 0.0)
        .with("roof", Form::text(roof))
        .plain("pitch", shell.pitch, Shell::PITCH)
        .text("style", shell.style.as_deref())
        .list("openings", Named, &shell.openings, shell_opening)
        .list("dormers", Named, &shell.dormers, dormer)
        .done()
}

fn opening(id: &str, kind: OpeningKind) -> Fields {
    named(id).with("kind", Form::text(if kind == OpeningKind::Door { "door" } else { "window" }))
}

fn shell_opening(Opening { id, kind, wall, along, sill, size, drawn }: &Opening) -> Form {
    opening(id, *kind)
        .with("wall", Form::plain(wall))
        .with("along", Form::plain(along))
        .plain("sill", *sill, 0.0)
        .with("size", Form::numbers(size.to_array()))
        .plain("drawn", *drawn, true)
        .done()
}

fn model_opening(ModelOpening { id, kind, at, yaw, size, drawn }: &ModelOpening) -> Form {
    opening(id, *kind)
        .with("at", Form::numbers(at.to_array()))
        .maybe("yaw", yaw.map(Form::plain))
        .with("size", Form::numbers(size.to_array()))
        .plain("drawn", *drawn, true)
        .done()
}

fn dormer(Dormer { id, wall, along, width }: &Dormer) -> Form {
    named(id).with("wall", Form::plain(wall)).with("along", Form::plain(along)).with("width", Form::plain(width)).done()
}

fn object(object: &Object) -> Form {
    let Pose { at, yaw } = object.pose;
    let spot = if at.y == 0.0 { Form::numbers([at.x, at.z]) } else { Form::numbers(at.to_array()) };
    named(&object.id)
        .with("piece", Form::text(&object.piece))
        .plain("seed", object.seed().cast_signed(), Object { seed: None, ..object.clone() }.seed().cast_signed())
        .maybe("at", (at != DVec3::ZERO).then_some(spot))
        .plain("yaw", yaw, 0.0)
        .scale(object.scale)
        .character(&object.character)
        .text("group", object.group.as_deref())
        .plain("links", object.links, true)
        .pins(&object.pins)
}

fn point(point: &DVec2) -> Form {
    Form::numbers(point.to_array())
}

fn water(Water { id, outline, level, depth }: &Water) -> Form {
    let fields = named(id).list("outline", Row, outline, point);
    fields.maybe("level", level.map(Form::plain)).plain("depth", *depth, WATER_DEPTH).done()
}

fn path(Path { id, points, width }: &Path) -> Form {
    named(id).list("points", Row, points, point).plain("width", *width, PATH_WIDTH).done()
}

fn terrain(terrain: &Terrain, maps: &HeightMaps) -> Form {
    let at = (terrain.at != DVec2::ZERO).then(|| point(&terrain.at));
    let fields = Fields::default().maybe("at", at).with("size", point(&terrain.size));
    if let Some((name, range)) = maps.source_of(terrain) {
        return fields.with("heightmap", Form::text(&name)).with("range", Form::numbers(range)).done();
    }
    let rows: Vec<_> = terrain.heights.chunks(terrain.samples[0].max(1) as usize).collect();
    fields.list("heights", Column, &rows, |row| Form::numbers(*row).whole()).done()
}

fn pin(Pin { id, fate }: &Pin) -> Form {
    let fields = match fate {
        Fate::Deleted => named(id).with("deleted", Form::plain(true)),
        Fate::Seeded(seed) => named(id).with("seed", Form::text(&format!("{seed:016x}"))),
        Fate::Kept { bundle, at, yaw } => {
            let fields = named(id).with("at", Form::numbers(at.to_array())).plain("yaw", *yaw, 0.0);
            fields.list("things", Column, bundle, |thing| {
                Form::Value(serde_json::to_string(&ThingText::from(thing.clone())).expect("a thing's keys are text"))
            })
        }
    };
    fields.done()
}

/// What several kinds of entity have.
impl Fields {
    fn pose(self, Pose { at, yaw }: Pose) -> Self {
        self.maybe("at", (at != DVec3::ZERO).then(|| Form::numbers(at.to_array()))).plain("yaw", yaw, 0.0)
    }

    fn scale(self, scale: Vec3) -> Self {
        match scale == Vec3::splat(scale.x) {
            true => self.plain("scale", scale.x, 1.0),
            false => self.with("scale", Form::numbers(scale.to_array())),
        }
    }

    fn character(self, Character { venue, grammar, personality }: &Character) -> Self {
        let traits = Self::default()
            .maybe("clutter", personality.clutter.map(Form::plain))
            .maybe("cleanliness", personality.cleanliness.map(Form::plain));
        let traits = (*personality != Personality::default()).then(|| traits.done());
        self.text("venue", venue.as_deref()).text("grammar", grammar.as_deref()).maybe("personality", traits)
    }

    fn structure(self, structure: &Structure) -> Self {
        match structure {
            Structure::Shell(own) => self.with("shell", shell(own)),
            Structure::Model { piece, scale, openings } => {
                self.with("piece", Form::text(piece)).scale(*scale).list("openings", Named, openings, model_opening)
            }
        }
    }

    /// They come last.
    fn pins(self, pins: &[Pin]) -> Form {
        self.list("pins", Column, pins, pin).done()
    }
}
