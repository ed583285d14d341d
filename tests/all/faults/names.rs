//! Names that WGSL reserves or does not allow.

use crate::support::*;
use serde_json::json;
use shadeloom_graph::{Edit, Library, file};

#[test]
fn any_text_can_name_a_parameter_or_a_node() {
    let names = "fn|target|mix|uv|__x|2nd|a b|a_b|größe|色|光|in|a.b|x\n}*/\u{2028}y|params|vec4f";
    let (mut parameters, mut nodes) = (json!({}), json!({"sum": {"type": "float"}}));
    let mut last = "sum";
    for (place, name) in names.split('|').enumerate() {
        parameters[name] = json!({"type": "float", "default": 1 << place});
        nodes[format!("read {name}")] = json!({"type": "parameter", "settings": {"name": name}});
        let inputs = json!({"a": format!("{last}.out"), "b": format!("read {name}.out")});
        nodes[name] = json!({"type": "add", "label": name, "inputs": inputs});
        last = name;
    }
    nodes["output"] = json!({"type": "unlit_output", "inputs": {"color": format!("{last}.out")}});
    let graph =
        graph(json!({"name": "a\nfn broken(\r\u{85}{", "parameters": parameters, "nodes": nodes}));
    assert_eq!(color_of(&graph), [65535.0; 3]);
    assert_eq!(crate::browser::complaints(&[("names".into(), compile(&graph).wgsl)]), [""; 0]);
    assert_eq!(file::parse(&file::to_text(&graph)).unwrap(), graph);

    assert!(
        Edit::RenameParameter("fn".into(), "".into()).apply(&graph, Library::builtin()).is_err()
    );
    let unnamed = file::parse(&file::to_text(&graph).replacen("\"fn\"", "\"\"", 1));
    assert!(unnamed.unwrap_err().to_string().contains("parameter names cannot be empty"));
}
