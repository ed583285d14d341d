//! The format's JSON Schema, made from the types that read it.

use crate::{Environment, Input, Library, PortKind, Value};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use std::borrow::Cow;

/// The JSON Schema of graph files, for text editors and other tools.
pub fn json_schema() -> String {
    // Draft 7 is the newest that every text editor supports.
    let generator = SchemaSettings::draft07().into_generator();
    format!("{:#}\n", generator.into_root_schema_for::<super::read::File>().as_value())
}

/// Any text, since users have their own nodes, with the built-in types offered.
pub(crate) fn node_type(_: &mut SchemaGenerator) -> Schema {
    let mut known: Vec<_> = Library::builtin().iter().map(|def| &def.ty).collect();
    known.sort();
    json_schema!({"anyOf": [{"enum": known}, {"type": "string"}]})
}

/// Schemas for the types that read themselves.
macro_rules! schemas {
    ($($ty:ident => |$generator:pat_param| $schema:expr;)*) => {$(
        impl JsonSchema for $ty {
            fn schema_name() -> Cow<'static, str> {
                stringify!($ty).into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

schemas! {
    Value => |_| json_schema!({
        "type": ["number", "boolean", "array"],
        "items": {"type": "number"},
        "minItems": 1,
        "maxItems": 4,
    });
    Input => |generator| json_schema!({
        "description": "A typed-in value, or a link \"node.port\".",
        "anyOf": [generator.subschema_for::<Value>(), {"type": "string", "pattern": "^[\\s\\S]+\\.[^.]+$"}],
    });
    PortKind => |_| json_schema!({"enum": PortKind::all().collect::<Vec<_>>()});
    Environment => |_| json_schema!({
        "anyOf": [{"enum": Environment::BUILT_IN}, {"type": "string", "pattern": "[./\\\\]"}],
    });
}
