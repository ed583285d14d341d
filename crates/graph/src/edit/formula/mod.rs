//! Formulas: `pi/2` in a number field, and `sin(time * 2) + uv.x` as a way to make nodes.

pub mod syntax;

use super::compose;
use crate::library::{Mask, Role};
use crate::{Graph, Input, Library, Link, Node, NodeDef, Suggestion, Value};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use syntax::Expression;

/// Reads what someone typed into a number field: arithmetic, with a point or a comma for decimals.
/// Only a finite result counts.
pub fn number(text: &str) -> Option<f32> {
    match syntax::parse(&text.replace(',', ".")) {
        Ok(Expression::Number(number)) => Some(number as f32).filter(|number| number.is_finite()),
        _ => None,
    }
}

/// The nodes that a formula makes.
#[derive(Debug)]
pub struct Formula {
    /// The nodes, without places, ready for [`paste`](super::fragment::paste).
    pub fragment: Graph,
    /// The output that has the result.
    pub result: Link,
}

/// Makes the nodes for `text`. A name is one of `graph`'s parameters, a node type, or one of a
/// node type's search words.
pub fn build(text: &str, graph: &Graph, library: &Library) -> Result<Formula, String> {
    let mut builder =
        Builder { graph, library, fragment: Graph::default(), made: Default::default() };
    let result = builder.input(&syntax::parse(text)?)?;
    let result = builder.linkable(result)?;
    Ok(Formula { fragment: builder.fragment, result })
}

struct Builder<'a> {
    graph: &'a Graph,
    library: &'a Library,
    fragment: Graph,
    /// Nodes by their JSON, so that `uv.x * uv.y` has one UV and one Split.
    made: FxHashMap<String, crate::NodeId>,
}

impl<'a> Builder<'a> {
    fn input(&mut self, expression: &Expression) -> Result<Input, String> {
        Ok(match expression {
            Expression::Number(number) => {
                Value::new(&[*number as f32]).ok_or("A number in the formula is not finite")?.into()
            }
            Expression::Name(name) if self.graph.parameters.contains_key(*name) => {
                self.add(Node::reading(&(*name).into()), "out").into()
            }
            Expression::Name(set @ ("uv0" | "uv1" | "uv2" | "uv3")) => {
                self.add(Node::new("uv").with_setting("set", *set), "out").into()
            }
            Expression::Name(name) => self.call(self.find(name)?, &[])?,
            Expression::Call(name @ ("vec2" | "vec3" | "vec4"), arguments) => {
                self.vector(name, arguments)?
            }
            Expression::Call(name, arguments) => {
                self.call(self.find(name)?, &arguments.iter().collect::<Vec<_>>())?
            }
            Expression::Binary(operator, left, right) => {
                let def = self.library.iter().find(|def| def.operator == Some(*operator));
                self.call(def.ok_or("Unknown operator")?, &[left, right])?
            }
            Expression::Text(text) => return Err(format!("'{text}' is not a value")),
            Expression::Named(name, _) => return Err(format!("\"{name}=\" is out of place")),
            Expression::Member(owner, member) => self.member(owner, member)?.into(),
        })
    }

    fn find(&self, name: &str) -> Result<&'a NodeDef, String> {
        let (library, wanted) = (self.library, name.to_lowercase());
        let by_word = || library.iter().find(|def| def.search.iter().any(|word| *word == wanted));
        library.get(&wanted).or_else(by_word).ok_or_else(|| {
            let parameters = self.graph.parameters.keys().map(|name| &**name);
            let known = parameters.chain(library.iter().map(|def| &*def.ty));
            format!("No node or parameter is named {name:?}{}", Suggestion::new(name, known))
        })
    }

    fn add(&mut self, node: Node, output: &str) -> Link {
        let key = serde_json::to_string(&node).expect("a node's keys are strings");
        let id = self.made.entry(key).or_insert_with(|| {
            let id = self.fragment.fresh_node_id(&node.ty);
            self.fragment.nodes.insert(id.clone(), Arc::new(node));
            id
        });
        Link::new(id, output)
    }

    fn node(&mut self, def: &NodeDef, arguments: &[&Expression]) -> Result<Node, String> {
        let mut node = Node::new(def.ty.clone());
        for (place, argument) in arguments.iter().enumerate() {
            node = match (argument, def.inputs.get(place)) {
                (Expression::Named(name, value), _) => self.with_named(node, def, name, value)?,
                (_, Some(input)) => node.with_input(&input.name, self.input(argument)?),
                (_, None) => {
                    return Err(format!("{} has no input for value {}", def.title, place + 1));
                }
            };
        }
        Ok(node)
    }

    /// Gives a node an input, or one of a setting's choices, by name.
    fn with_named(
        &mut self,
        node: Node,
        def: &NodeDef,
        name: &str,
        value: &Expression,
    ) -> Result<Node, String> {
        let choices =
            def.setting(name).map(|setting| &setting.choices).filter(|all| !all.is_empty());
        match (choices, value) {
            (Some(all), Expression::Name(one) | Expression::Text(one))
                if all.contains(&(*one).into()) =>
            {
                Ok(node.with_setting(name, *one))
            }
            (Some(all), _) => Err(format!("\"{name}\" is one of: {}", all.join(", "))),
            (None, _) if def.input_index(&name.into()).is_some() => {
                Ok(node.with_input(name, self.input(value)?))
            }
            (None, _) => {
                let known = def.inputs.iter().map(|input| &*input.name);
                Err(format!("{} has no input {name:?}{}", def.title, Suggestion::new(name, known)))
            }
        }
    }

    fn call(&mut self, def: &NodeDef, arguments: &[&Expression]) -> Result<Input, String> {
        let output = def.outputs.first().filter(|_| def.role != Role::Parameter);
        let output = output.ok_or_else(|| format!("{} gives no value", def.title))?;
        let node = self.node(def, arguments)?;
        Ok(self.add(node, &output.name).into())
    }

    fn vector(&mut self, name: &str, arguments: &[Expression]) -> Result<Input, String> {
        let width = usize::from(name.as_bytes()[3] - b'0');
        let arguments: Vec<_> = match arguments {
            [only] => vec![only; width],
            all if all.len() == width => all.iter().collect(),
            _ => return Err(format!("{name} takes one value or {width}")),
        };
        let number = |argument: &&Expression| match argument {
            Expression::Number(number) => Some(*number as f32),
            _ => None,
        };
        let numbers: Option<Vec<f32>> = arguments.iter().map(number).collect();
        if let Some(value) = numbers.and_then(|numbers| Value::new(&numbers)) {
            return Ok(value.into());
        }
        let node = self.node(self.find("combine")?, &arguments)?;
        Ok(self.add(node, name).into())
    }

    /// An output of a node that has several, or else components of a vector.
    fn member(&mut self, owner: &Expression, member: &str) -> Result<Link, String> {
        let input = self.input(owner)?;
        if let (Input::Link(link), Expression::Name(_) | Expression::Call(..)) = (&input, owner)
            && let Some(def) = self.library.get(&self.fragment.nodes[&link.node].ty)
            && def.output_index(&member.into()).is_some()
        {
            return Ok(Link::new(&link.node, member));
        }
        let mask = Mask::parse(member).ok_or_else(|| format!("There is no \".{member}\""))?;
        Ok(match mask.components() {
            &[one] => {
                self.add(Node::new("split").with_input("x", input), &"xyzw"[one.into()..][..1])
            }
            _ => self.add(
                Node::new("swizzle").with_setting("mask", member).with_input("x", input),
                "out",
            ),
        })
    }

    fn linkable(&mut self, input: Input) -> Result<Link, String> {
        match input {
            Input::Link(link) => Ok(link),
            Input::Value(value) => {
                let node =
                    compose::constant(self.library, value, false).ok_or("No node holds this")?;
                Ok(self.add(node, "out"))
            }
        }
    }
}
