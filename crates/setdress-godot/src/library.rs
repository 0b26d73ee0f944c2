//! Loaded mods.

use godot::{
    builtin::{AnyArray, AnyDictionary},
    prelude::*,
};
use setdress::{
    Assets, ModSource, Problem,
    content::{Front, Mod, Piece, Set},
    report::{self, Sources},
};

use crate::{
    ground,
    values::{self, field, strings, typed},
};

/// Rules and pieces, loaded once for any number of [SetdressDresser]s.
///
/// [Setdress3D] makes its own. Use this class to dress without nodes.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct SetdressLibrary {
    /// A folder on disk where [method load_mods] keeps what it measures of model files, for later runs. Empty is none.
    #[var]
    cache: GString,
    pub(crate) assets: Option<Assets>,
    error: String,
}

#[godot_api]
impl SetdressLibrary {
    /// Loads the built-in mod if `builtin`, and then `mods` in order. On failure see [method get_error].
    ///
    /// A mod is what [method SetdressFiles.mod] returns, or a Dictionary with the name of a `set` and its `pieces`.
    #[func]
    fn load_mods(&mut self, builtin: bool, mods: AnyArray) -> bool {
        let sources = builtin.then_some(Ok(ModSource::Builtin)).into_iter();
        let sources: Result<Vec<_>, _> = sources.chain(mods.iter_shared().map(|it| source(&it))).collect();
        let loaded = sources.map_err(|problem| describe(&problem)).and_then(|all| {
            Assets::read(&all).map_err(|failure| {
                let texts = Sources::of(&all);
                failure.0.iter().map(|problem| report::render(problem, &texts, false)).collect::<Vec<_>>().join("\n")
            })
        });
        self.error = loaded.as_ref().err().cloned().unwrap_or_default();
        let cache = (!self.cache.is_empty()).then(|| self.cache.to_string().into());
        self.assets = loaded.ok().map(|assets| assets.cached_in(cache));
        self.assets.is_some()
    }

    /// Why the last call failed.
    #[func]
    fn get_error(&self) -> GString {
        (&self.error).into()
    }

    /// Those of the mods' text files, and of the models that have been read since the last call.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        strings(self.assets.iter().flat_map(|assets| assets.warnings().into_iter().map(|it| assets.describe(&it))))
    }

    /// The name of every piece.
    #[func]
    fn get_piece_names(&self) -> PackedStringArray {
        let libraries = self.assets.iter().map(|assets| &assets.library);
        strings(libraries.flat_map(|library| library.pieces().map(|piece| &library.piece(piece).name)))
    }

    /// An item's `id`, `name` and, if it has one, `price`. It is empty if there is no such item.
    #[func]
    fn get_item(&self, id: GString) -> VarDictionary {
        let Some(item) = self.assets.as_ref().and_then(|assets| assets.library.item(&id.to_string())) else {
            return VarDictionary::new();
        };
        let mut fields = vdict! { "id" => item.id.as_str(), "name" => item.name.as_str() };
        item.price.into_iter().for_each(|price| fields.set("price", price));
        fields
    }

    /// The fields of a `terrain` that follows the top of some surfaces. It is empty on failure.
    #[func]
    fn sample_ground(&mut self, surfaces: AnyArray) -> VarDictionary {
        let terrain = values::mesh(&surfaces).and_then(|mesh| ground::terrain(&mesh));
        self.error = terrain.as_ref().err().map(describe).unwrap_or_default();
        terrain.unwrap_or_default()
    }
}

/// For a problem that has no mods or scene to quote.
pub fn describe(problem: &Problem) -> String {
    report::render(problem, &Sources::default(), false)
}

fn source(value: &Variant) -> Result<ModSource, Problem> {
    if value.get_type() == VariantType::STRING {
        return Ok(ModSource::Folder(value.to_string().into()));
    }
    let fields: AnyDictionary = typed(value, "a mod", "a folder's path or a Dictionary")?;
    if let Some(name) = fields.get("set") {
        let pieces: AnyArray = typed(&fields.get("pieces").unwrap_or_default(), "`pieces`", "an Array")?;
        let pieces = pieces.iter_shared().map(|it| piece(&it)).collect::<Result<_, _>>()?;
        return Ok(ModSource::Data(Mod {
            sets: vec![Set { name: name.to_string().into(), pieces }],
            ..Mod::default()
        }));
    }
    let files: AnyDictionary = typed(&fields.get("files").unwrap_or_default(), "`files`", "a Dictionary")?;
    let file = |(path, bytes): (Variant, Variant)| {
        Ok((path.to_string(), typed::<PackedByteArray>(&bytes, &format!("`{path}`"), "a PackedByteArray")?.to_vec()))
    };
    let name = field(&fields, "name", "a String", String::from("<mod>"))?;
    Ok(ModSource::Memory { name, files: files.iter_shared().map(file).collect::<Result<_, Problem>>()? })
}

fn piece(value: &Variant) -> Result<Piece, Problem> {
    let fields: AnyDictionary = typed(value, "a piece", "a Dictionary")?;
    let name: String = typed(&fields.get("name").unwrap_or_default(), "a piece's `name`", "a String")?;
    let surfaces = typed(&fields.get("surfaces").unwrap_or_default(), "a piece's `surfaces`", "an Array")?;
    let mesh = values::mesh(&surfaces).map_err(|problem| problem.in_file(&name))?;
    let fronts = [Front::PosZ, Front::PosX, Front::NegZ, Front::NegX];
    let front = fronts.get(field(&fields, "front", "an int", 0_i64)? as usize);
    let tags = field(&fields, "tags", "a PackedStringArray", PackedStringArray::new())?;
    Ok(Piece {
        front: *front.ok_or_else(|| Problem::error("`front` should be from 0 to 3").in_file(&name))?,
        tags: tags.as_slice().iter().map(|tag| tag.to_string().into()).collect(),
        handheld: field(&fields, "handheld", "a bool", false)?,
        ..Piece::new(name, mesh)
    })
}
