//! `shadeloom examples` and `shadeloom nodes`

use crate::{EXAMPLES, print};
use anyhow::Result;
use serde_json::{Value, json};
use shadeloom_graph::library::{InputDef, InputDefault, OutputDef, PortType, SettingDef};
use shadeloom_graph::{Library, NodeDef};

pub fn examples() -> Result<()> {
    let line = |name| Some(format!("{name:<12}{}\n", EXAMPLES.open(name)?.description));
    print(&EXAMPLES.names().filter_map(line).collect::<String>())
}

pub fn nodes(as_json: bool) -> Result<()> {
    let nodes = Library::builtin().iter();
    if as_json {
        let lines: Vec<String> = nodes.map(|def| format!("  {}", describe(def))).collect();
        return print(&format!("[\n{}\n]\n", lines.join(",\n")));
    }
    print(
        &nodes
            .map(|def| format!("{:<20}{:<14}{}\n", def.ty, def.category, def.summary))
            .collect::<String>(),
    )
}

fn describe(def: &NodeDef) -> Value {
    let type_name = |ty| match ty {
        PortType::Fixed(ty) => ty.to_string(),
        PortType::Generic => "generic".into(),
    };
    let input = |input: &InputDef| {
        let default = match input.default {
            // Through text, so that 0.1 does not gain the digits of an f64.
            InputDefault::Value(value) => {
                serde_json::to_string(&value).and_then(|text| text.parse()).unwrap_or_default()
            }
            InputDefault::Ambient(ambient) => ambient.to_string().into(),
            InputDefault::Neutral | InputDefault::Implied(_) => Value::Null,
        };
        json!({"name": input.name, "type": type_name(input.ty), "default": default, "summary": input.doc})
    };
    let output = |output: &OutputDef| json!({"name": output.name, "type": type_name(output.ty), "summary": output.doc});
    let setting = |setting: &SettingDef| json!({"name": setting.name, "default": setting.default, "choices": setting.choices});
    json!({
        "type": def.ty,
        "title": def.title,
        "category": def.category,
        "summary": def.summary,
        "inputs": def.inputs.iter().map(input).collect::<Value>(),
        "outputs": def.outputs.iter().map(output).collect::<Value>(),
        "settings": def.settings.iter().map(setting).collect::<Value>(),
    })
}
