//! Puts a node file's header, signature and bodies together.

use super::items::{self, Declaration, Scope};
use super::{InputDef, InputDefault, Item, Library, NodeDef, OutputDef, PortType, Role};
use super::{Widget, body, header, tokens};
use crate::{Type, Value};

/// Ports are counted in bit sets and bytes.
const MAX_PORTS: usize = 32;

/// Loads a file of functions that any node may call.
pub(super) fn shared(library: &mut Library, text: &str) -> Result<(), String> {
    for declaration in items::declarations(&tokens::tokenize(text))? {
        add_helper(&mut library.items, &mut library.shared, &declaration)?;
    }
    Ok(())
}

/// Loads the file of the node type `name`.
pub(super) fn node(
    library: &mut Library,
    category: &str,
    name: &str,
    text: &str,
) -> Result<NodeDef, String> {
    let header_lines = text.split_inclusive('\n').take_while(|line| line.starts_with("//!"));
    let (header, code) = text.split_at(header_lines.map(str::len).sum());
    let tokens = tokens::tokenize(code);
    let (functions, helpers): (Vec<_>, Vec<_>) = items::declarations(&tokens)?
        .into_iter()
        .partition(|declaration| declaration.is_function() && declaration.name() == name);
    let first = functions.first().ok_or_else(|| format!("there is no function `{name}`"))?;

    let mut node = signature(category, first, &helpers)?;
    header::node(header, &mut node)?;

    let mut scope = library.shared.clone();
    for helper in &helpers {
        add_helper(&mut library.items, &mut scope, helper)?;
    }
    if matches!(node.role, Role::Function | Role::Constant) {
        for function in &functions {
            if function.fields()? != first.fields()? {
                return Err(format!("every `{name}` must have the same parameters"));
            }
            let body = body::parse(function, &node, &scope, &mut library.items)?;
            node.bodies.push(body);
        }
    }
    Ok(node)
}

fn add_helper(
    items: &mut Vec<Item>,
    scope: &mut Scope,
    helper: &Declaration,
) -> Result<(), String> {
    let id = items::add(items, scope, helper, helper.name().into(), "")?;
    scope.insert(helper.name().into(), id);
    Ok(())
}

/// A definition with the ports of `function` and nothing else.
fn signature(
    category: &str,
    function: &Declaration,
    helpers: &[Declaration],
) -> Result<NodeDef, String> {
    let inputs = function.fields()?;
    let outputs = match function.result()? {
        [] => Vec::new(),
        result => match helpers.iter().find(|helper| helper.name() == result[0].text) {
            Some(structure) => structure.fields()?,
            None => vec![("out", items::port_type(result)?)],
        },
    };
    if inputs.len().max(outputs.len()) > MAX_PORTS {
        return Err(format!("a node has at most {MAX_PORTS} inputs and as many outputs"));
    }
    let input = |(name, ty): (&str, PortType)| InputDef {
        name: name.into(),
        ty,
        default: match ty {
            PortType::Fixed(Type::Texture) => InputDefault::White,
            _ => InputDefault::Value(Value::ZERO),
        },
        widget: Widget::Plain,
        takes_any_width: false,
        range: None,
        stage: None,
        doc: String::new(),
    };
    let output = |(name, ty): (&str, PortType)| OutputDef {
        name: name.into(),
        ty,
        bounds: None,
        doc: String::new(),
    };
    Ok(NodeDef {
        ty: function.name().into(),
        title: String::new(),
        category: category.into(),
        summary: String::new(),
        search: Vec::new(),
        operator: None,
        role: Role::Function,
        stage: None,
        inputs: inputs.into_iter().map(input).collect(),
        outputs: outputs.into_iter().map(output).collect(),
        settings: Vec::new(),
        bodies: Vec::new(),
        examples: Vec::new(),
    })
}
