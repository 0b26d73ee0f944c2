//! The files in `schemas/` are made from the types that the readers use. `SETDRESS_BLESS=1 cargo test` rewrites them.

use std::{borrow::Cow, fs, path::Path};

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema};

use crate::{
    read::{json::*, scene::*, set::*},
    save_file::text::ThingText,
};

macro_rules! schemas {
    ($($type:ident $schema:tt)*) => {$(
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).to_lowercase().into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

schemas! {
    Format { "const": 1 }
    Text { "type": "string", "minLength": 1 }
    PiecePath { "type": "string", "minLength": 1 }
    FilePath { "type": "string", "minLength": 1 }
    Id { "type": "string", "pattern": "^[^@/][^/]*$" }
    Seed { "type": "integer" }
    Fraction { "type": "number", "minimum": 0, "maximum": 1 }
    Length { "type": "number", "minimum": 0, "maximum": 1000 }
    Side { "enum": ["+z", "-z", "+x", "-x"] }
    Point { "type": "array", "items": { "type": "number" }, "minItems": 3, "maxItems": 3 }
    Spot { "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 3 }
    Rows { "type": "array", "items": { "type": "array", "items": { "type": "number" }, "minItems": 2 }, "minItems": 2 }
    LineSeed { "type": "string", "pattern": "^[0-9a-fA-F]{1,16}$" }
    ThingText { "type": "object", "required": ["id", "set", "piece"] }
    Size { "type": "array", "items": { "type": "number", "exclusiveMinimum": 0 }, "minItems": 3, "maxItems": 3 }
    Scale { "type": ["number", "array"], "items": { "type": "number" }, "minItems": 3, "maxItems": 3 }
    Corners {
        "type": "array",
        "items": { "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 },
        "minItems": 3,
    }
    Overrides {
        "type": ["boolean", "string", "object"],
        "propertyNames": { "pattern": "^(top|all|shelves|bottom|enclosed|[1-9][0-9]*)$" },
        "additionalProperties": { "anyOf": [{ "const": false }, { "type": "string" }] },
    }
}

/// For wrappers that are written as the `T` in them.
macro_rules! transparent {
    ($($type:ident<T $(, $other:ident)?>),*) => {$(
        impl<T: JsonSchema $(, $other)?> JsonSchema for $type<T $(, $other)?> {
            fn schema_name() -> Cow<'static, str> {
                T::schema_name()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                T::json_schema(generator)
            }
        }
    )*};
}

transparent!(Located<T>, Read<T, U>);

#[test]
fn the_schemas_are_those_of_the_readers() {
    let generator = || SchemaSettings::draft07().into_generator();
    let scene = generator().into_root_schema_for::<SceneText>();
    for (name, schema) in [("scene", scene), ("set", generator().into_root_schema_for::<SetText>())] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../schemas/{name}.schema.json"));
        if std::env::var_os("SETDRESS_BLESS").is_some() {
            fs::write(&path, serde_json::to_string_pretty(&schema).unwrap() + "\n").unwrap();
        }
        let kept: Schema = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        assert!(kept == schema, "{} is out of date; SETDRESS_BLESS=1 rewrites it", path.display());
    }
}
