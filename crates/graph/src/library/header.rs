//! Reads the `//!` lines of a node file.

use super::{Body, Comparand, Condition, Example, InputDefault, NodeDef, Relation, Role};
use super::{SettingDef, Widget};
use crate::{Ambient, Input, Link, Node, Stage, Type, Value};

/// Reads the block at the top of the file into `node`, whose ports are already known.
pub(super) fn node(header: &str, node: &mut NodeDef) -> Result<(), String> {
    let mut lines = marked_lines(header).filter(|line| !line.is_empty());
    node.title = lines.next().ok_or("the file must start with `//! Title`")?.into();
    for line in lines {
        match line.strip_prefix('@') {
            Some(tag) => node_tag(tag, node).map_err(|error| format!("`{line}`: {error}"))?,
            None if node.summary.is_empty() => node.summary = line.into(),
            None => node.summary = format!("{} {line}", node.summary),
        }
    }
    Ok(())
}

/// Reads the lines above one of the node's functions: an empty body, and whether to inline it.
pub(super) fn body(comments: &str, node: &NodeDef) -> Result<(Body, bool), String> {
    let mut body = Body { when: vec![], takes_scalar: 0, steps: vec![], outputs: vec![] };
    let mut inline = false;
    for line in marked_lines(comments) {
        match first_word(line) {
            ("@when", conditions) => {
                for text in conditions.split(" and ") {
                    body.when.push(condition(text, node).map_err(|e| format!("`{line}`: {e}"))?);
                }
            }
            ("@scalar", ports) => {
                for port in ports.split_whitespace() {
                    body.takes_scalar |= 1 << input_index(node, port)?;
                }
            }
            ("@inline", "") => inline = true,
            _ => return Err(format!("`{line}`: expected @when, @scalar or @inline")),
        }
    }
    Ok((body, inline))
}

fn marked_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| Some(line.strip_prefix("//!")?.trim()))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn node_tag(line: &str, node: &mut NodeDef) -> Result<(), String> {
    let (tag, rest) = first_word(line);
    match tag {
        "search" => node.search.extend(rest.split(',').map(|word| word.trim().into())),
        "operator" => node.operator = rest.chars().next(),
        "stage" => node.stage = Some(stage(rest)?),
        "role" => node.role = role(rest)?,
        "in" => input(rest, node)?,
        "out" => output(rest, node)?,
        "setting" => node.settings.push(setting(rest)),
        "example" => node.examples.push(example(rest, node)?),
        _ => return Err("unknown tag".into()),
    }
    Ok(())
}

fn stage(name: &str) -> Result<Stage, String> {
    match name {
        "vertex" => Ok(Stage::Vertex),
        "pixel" => Ok(Stage::Pixel),
        _ => Err("a stage is `vertex` or `pixel`".into()),
    }
}

fn role(name: &str) -> Result<Role, String> {
    Ok(match name {
        "constant" => Role::Constant,
        "parameter" => Role::Parameter,
        "swizzle" => Role::Swizzle,
        "reroute" => Role::Reroute,
        "output" => Role::Output,
        _ => return Err("unknown role".into()),
    })
}

fn input_index(node: &NodeDef, name: &str) -> Result<usize, String> {
    node.input_index(&name.into()).ok_or_else(|| format!("there is no input `{name}`"))
}

fn output_index(node: &NodeDef, name: &str) -> Result<usize, String> {
    node.output_index(&name.into()).ok_or_else(|| format!("there is no output `{name}`"))
}

fn value(text: &str) -> Result<Value, String> {
    text.parse::<Value>().map_err(|error| error.to_string())
}

/// Reads `low..high`, where either end may be `inf`.
fn range(text: &str) -> Result<[f32; 2], String> {
    let ends = text.split_once("..").and_then(|(a, b)| Some([a.parse().ok()?, b.parse().ok()?]));
    ends.filter(|[low, high]| low <= high).ok_or_else(|| format!("`{text}` is not `low..high`"))
}

/// Splits `NAME word key=value -- what it is for`.
fn port_line(line: &str) -> (&str, impl Iterator<Item = (&str, &str)>, String) {
    let (line, doc) = line.split_once(" -- ").unwrap_or((line, ""));
    let (name, options) = first_word(line);
    let options = options.split_whitespace().map(|word| word.split_once('=').unwrap_or((word, "")));
    (name, options, doc.into())
}

fn input(line: &str, node: &mut NodeDef) -> Result<(), String> {
    let (name, options, doc) = port_line(line);
    let index = input_index(node, name)?;
    let input = &mut node.inputs[index];
    input.doc = doc;
    for option in options {
        match option {
            ("default", text) => {
                let ambient = text.split_once('.').and_then(|(a, b)| Ambient::parse(a, b));
                input.default = match ambient {
                    Some(ambient) => InputDefault::Ambient(ambient),
                    None => InputDefault::Value(value(text)?),
                };
            }
            ("range", text) => input.range = Some(range(text)?),
            ("stage", text) => input.stage = Some(stage(text)?),
            ("color", "") => input.widget = Widget::Color,
            ("any_width", "") => input.takes_any_width = true,
            ("angle", "") => input.widget = Widget::Angle,
            (other, _) => return Err(format!("unknown option `{other}`")),
        }
    }
    Ok(())
}

fn output(line: &str, node: &mut NodeDef) -> Result<(), String> {
    let (name, options, doc) = port_line(line);
    let index = output_index(node, name)?;
    node.outputs[index].doc = doc;
    for option in options {
        match option {
            ("bounds", text) => node.outputs[index].bounds = Some(range(text)?),
            (other, _) => return Err(format!("unknown option `{other}`")),
        }
    }
    Ok(())
}

/// Reads `NAME first | second`, or for free text `NAME default`.
fn setting(line: &str) -> SettingDef {
    let (name, values) = first_word(line);
    let mut choices: Vec<_> = values.split('|').map(|choice| choice.trim().into()).collect();
    let default = if choices.len() == 1 { choices.remove(0) } else { Clone::clone(&choices[0]) };
    SettingDef { name: name.into(), choices, default }
}

/// Reads `a=1 b=2,3 mode=fast x=@uv -> 3,4` or `... -> first=1 second=2`.
fn example(line: &str, definition: &NodeDef) -> Result<Example, String> {
    let (given, results) = line.split_once("->").ok_or("expected `inputs -> outputs`")?;
    let mut node = Node::new(definition.ty.clone());
    for word in given.split_whitespace() {
        let (name, text) = word.split_once('=').ok_or("expected `name=value`")?;
        if definition.settings.iter().any(|setting| &*setting.name == name) {
            node = node.with_setting(name, text);
            continue;
        }
        input_index(definition, name)?;
        let input: Input = match text.strip_prefix('@') {
            Some(source) => Link::new(source, "out").into(),
            None => value(text)?.into(),
        };
        node = node.with_input(name, input);
    }
    let mut expected = Vec::new();
    for word in results.split_whitespace() {
        let (name, text) = word.split_once('=').unwrap_or(("out", word));
        output_index(definition, name)?;
        expected.push((name.into(), value(text)?));
    }
    Ok(Example { text: line.into(), node, expected })
}

fn condition(text: &str, node: &NodeDef) -> Result<Condition, String> {
    if let Some(input) = text.strip_suffix(" is fractional") {
        return input_index(node, input).map(Condition::Fractional);
    }
    let (some, text) = text.strip_prefix("some ").map_or((false, text), |rest| (true, rest));
    let [left, sign, right] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err("expected a comparison such as `b != 0`".into());
    };
    let relation = match sign {
        "<" => Relation::Less,
        "<=" => Relation::LessOrEqual,
        "==" => Relation::Equal,
        "!=" => Relation::NotEqual,
        ">=" => Relation::GreaterOrEqual,
        ">" => Relation::Greater,
        _ => return Err(format!("`{sign}` is not a comparison")),
    };
    let setting = node.settings.iter().position(|setting| &*setting.name == left);
    Ok(match (left, relation, setting) {
        ("stage", Relation::Equal, _) => Condition::Stage(stage(right)?),
        ("T", Relation::Equal, _) => {
            Condition::Generic(Type::from_wgsl(right).ok_or("not a type")?)
        }
        (_, Relation::Equal, Some(at)) if node.settings[at].choices.iter().any(|c| c == right) => {
            Condition::Setting(at, right.into())
        }
        (.., Some(_)) => return Err(format!("`{left}` can only be `==` one of its choices")),
        _ => {
            let other = match right.parse() {
                Ok(number) => Comparand::Number(number),
                Err(_) => Comparand::Input(input_index(node, right)?),
            };
            Condition::Compare { some, input: input_index(node, left)?, relation, other }
        }
    })
}
