//! What the rest of the program knows of a node type.

use super::{Body, Condition, Operand};
use crate::{Ambient, Attribute, Node, NodeType, PortName, SettingName, Stage, Type, Value};
use smol_str::SmolStr;

/// A node type: its ports, its settings, its code and its documentation.
#[derive(Clone, Debug)]
pub struct NodeDef {
    /// The name in files.
    pub ty: NodeType,
    /// The name for people.
    pub title: String,
    /// The folder that the node's file is in.
    pub category: SmolStr,
    /// What the node does.
    pub summary: String,
    /// Other words for it, such as other tools' names.
    pub search: Vec<SmolStr>,
    /// The operator that stands for it in a formula.
    pub operator: Option<char>,
    /// What the compiler must know beyond the node's code.
    pub role: Role,
    /// The only stage in which it works.
    pub stage: Option<Stage>,
    /// The inputs, in the order shown.
    pub inputs: Vec<InputDef>,
    /// The outputs, in the order shown.
    pub outputs: Vec<OutputDef>,
    /// The settings, in the order shown.
    pub settings: Vec<SettingDef>,
    /// The code. The first body whose conditions hold is used.
    pub bodies: Vec<Body>,
    /// Worked examples, which are also the node's tests.
    pub examples: Vec<Example>,
}

impl NodeDef {
    /// The place of the input `name`.
    #[inline]
    pub fn input_index(&self, name: &PortName) -> Option<usize> {
        self.inputs.iter().position(|input| input.name == *name)
    }

    /// The vertex attributes that `node` reads by itself, or through its inputs' defaults.
    pub fn attributes_read(&self, node: &Node) -> impl Iterator<Item = Attribute> {
        let is_chosen = |condition: &Condition| match condition {
            Condition::Setting(place, choice) => self.settings[*place].value(node) == choice,
            _ => true,
        };
        let body = self.bodies.iter().find(|body| body.when.iter().all(is_chosen));
        let templates = body
            .into_iter()
            .flat_map(|body| body.steps.iter().map(|step| &step.template).chain(&body.outputs));
        let in_code =
            templates.flat_map(|template| &template.operands).filter_map(|operand| match operand {
                Operand::Ambient(Ambient::Mesh(attribute)) => Some(*attribute),
                _ => None,
            });
        in_code.chain(self.inputs.iter().filter_map(|input| match input.default {
            InputDefault::Ambient(Ambient::Mesh(attribute))
                if node.inputs.get(&input.name).is_none() =>
            {
                Some(attribute)
            }
            _ => None,
        }))
    }

    /// Whether passing an input through makes sense in place of what the node does.
    #[inline]
    pub fn can_be_muted(&self) -> bool {
        self.outputs.len() == 1 && !self.inputs.is_empty()
    }

    /// The place of the output `name`.
    #[inline]
    pub fn output_index(&self, name: &PortName) -> Option<usize> {
        self.outputs.iter().position(|output| output.name == *name)
    }
}

/// The few kinds of node that the compiler treats specially.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// Its code says everything.
    #[default]
    Function,
    /// Holds a typed-in value, so it can trade places with a parameter.
    Constant,
    /// Reads the parameter that its setting names.
    Parameter,
    /// Picks the components that its setting names.
    Swizzle,
    /// Passes on a value of any type.
    Reroute,
    /// The graph's result.
    Output,
}

/// The type of a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortType {
    /// Always this type.
    Fixed(Type),
    /// `T`: float to vec4, the same for all such ports of one node.
    Generic,
}

impl PortType {
    /// The type on a node whose `T` is `generic`.
    #[inline]
    pub fn resolve(self, generic: Type) -> Type {
        match self {
            Self::Fixed(ty) => ty,
            Self::Generic => generic,
        }
    }
}

/// An input of a node type.
#[derive(Clone, Debug)]
pub struct InputDef {
    /// The name in files.
    pub name: PortName,
    /// The type that links convert to.
    pub ty: PortType,
    /// What it reads when nothing is linked or typed in.
    pub default: InputDefault,
    /// How a typed-in value is edited.
    pub widget: Widget,
    /// Whether any width of value is as natural as its own type, so that none is shown as converted.
    pub takes_any_width: bool,
    /// The usual ends of its values.
    pub range: Option<[f32; 2]>,
    /// The stage that computes it, whichever stage reads the node.
    pub stage: Option<Stage>,
    /// What it is for.
    pub doc: String,
}

/// What an input reads when nothing is linked or typed in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputDefault {
    /// A constant.
    Value(Value),
    /// A value of the mesh or the host, such as the first UV set.
    Ambient(Ambient),
    /// A white texture.
    White,
}

/// How a typed-in value is edited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Widget {
    /// Number fields, or a check box.
    #[default]
    Plain,
    /// A colour picker.
    Color,
    /// A field in degrees, for a value in radians.
    Angle,
}

/// An output of a node type.
#[derive(Clone, Debug)]
pub struct OutputDef {
    /// The name in files.
    pub name: PortName,
    /// What it carries.
    pub ty: PortType,
    /// Limits that every component is sure to keep. The compiler drops guards by them.
    pub bounds: Option<[f32; 2]>,
    /// What it means.
    pub doc: String,
}

/// A setting of a node type.
#[derive(Clone, Debug)]
pub struct SettingDef {
    /// The name in files.
    pub name: SettingName,
    /// The values allowed. With none, it is free text.
    pub choices: Vec<SmolStr>,
    /// The value on a node that does not set it.
    pub default: SmolStr,
}

impl SettingDef {
    /// The setting's value on `node`.
    pub fn value<'a>(&'a self, node: &'a Node) -> &'a str {
        node.settings.get(&self.name).and_then(|value| value.as_str()).unwrap_or(&self.default)
    }
}

/// A use of a node with the results it must give.
#[derive(Clone, Debug)]
pub struct Example {
    /// The example as its file states it.
    pub text: String,
    /// The node, with settings and inputs. A link leads to a node whose id is its type.
    pub node: Node,
    /// Outputs with their right values.
    pub expected: Vec<(PortName, Value)>,
}
