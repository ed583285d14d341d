//! Definitions that belong to one node rather than to its type: code, lists and chosen ports.

use super::load::{self, Origin, Source};
use super::{InputDef, InputDefault, Library, List, MAX_PORTS, NodeDef, OutputDef, PortType, Role};
use super::{SyntaxError, Widget};
use crate::{Node, NodeType, Port, PortKind, PortName, Type, names};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// Parsed code, by the type and the text or count. Equal nodes then share their functions.
pub(super) type Cache = Mutex<FxHashMap<(NodeType, String), Result<Arc<NodeDef>, SyntaxError>>>;

/// The ports that every loop has, whose names its carried values cannot take.
const LOOP_PORTS: [&str; 6] = [Node::LOOP_PORT, "count", "index", "stop", "passes", "stopped"];

/// What a new code node holds.
const FIRST_CODE: &str = "\
// The parameters are the inputs. Return a struct for several outputs.
fn rings(uv: vec2f, count: f32) -> f32 {
    let radius = distance(uv, vec2f(0.5));
    return 0.5 + 0.5 * cos(radius * count * 6.2831853);
}
";

impl Library {
    /// A node of type `ty` as the editor adds it, which shows something at once.
    pub fn starter(&self, ty: &str) -> Node {
        let node = Node::new(ty);
        match self.get(ty) {
            Some(def) if def.role == Role::Code => {
                let header = "//! @in uv default=mesh.uv0\n//! @in count default=8\n";
                node.with_setting(&def.settings[0].name, [header, FIRST_CODE].concat())
            }
            _ => node,
        }
    }

    /// The definition that a code node's text gives, `base` being its type's.
    pub fn of_code(&self, base: &NodeDef, text: &str) -> Result<Arc<NodeDef>, SyntaxError> {
        self.cached(base, text, || {
            let (category, name) = (base.category.as_str(), &*base.ty);
            let source = Source { category, name, text, origin: Origin::Code };
            let mut def = load::node(&self.shared, source, None)?;
            if def.list.is_some() || def.setting(&base.settings[0].name).is_some() {
                return Err("a code node cannot have `@count`, or a setting `code`"
                    .to_owned()
                    .into());
            }
            def.settings.extend(base.settings.iter().cloned());
            if def.summary.is_empty() {
                def.summary.clone_from(&base.summary);
            }
            Ok(def)
        })
    }

    /// The definition of `base` with `count` entries in its list.
    pub(crate) fn with_count(
        &self,
        base: &NodeDef,
        list: &List,
        count: u32,
    ) -> Result<Arc<NodeDef>, SyntaxError> {
        self.cached(base, &count.to_string(), || {
            let (category, name) = (base.category.as_str(), &*base.ty);
            let source = Source { category, name, text: &list.source, origin: list.origin };
            load::node(&self.shared, source, Some(count))
        })
    }

    fn cached(
        &self,
        base: &NodeDef,
        key: &str,
        load: impl FnOnce() -> Result<NodeDef, SyntaxError>,
    ) -> Result<Arc<NodeDef>, SyntaxError> {
        // Each keystroke in a code node is a new text.
        const MOST_KEPT: usize = 1024;
        let mut cache = self.derived.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.len() >= MOST_KEPT {
            cache.clear();
        }
        cache.entry((base.ty.clone(), key.into())).or_insert_with(|| load().map(Arc::new)).clone()
    }
}

impl NodeDef {
    /// This end of a subgraph or a loop, with the ports that its user chose.
    pub(crate) fn with_ports(&self, ports: &[Port]) -> Result<Self, String> {
        let mut def = self.clone();
        self.check_ports(ports)?;
        for (place, port) in ports.iter().enumerate() {
            def.inputs.push(input_for(port));
            match self.role {
                Role::SubgraphOutput => {}
                Role::RepeatEnd => def.outputs.insert(place, output_for(port)),
                _ => def.outputs.push(output_for(port)),
            }
        }
        if self.role == Role::RepeatEnd {
            let carried = &mut def.inputs[self.inputs.len()..];
            carried.iter_mut().for_each(|input| input.default = InputDefault::Implied("unchanged"));
        }
        Ok(def)
    }

    /// Says why this end of a subgraph or a loop cannot have `ports`, if it cannot.
    pub fn check_ports(&self, ports: &[Port]) -> Result<(), String> {
        let most = MAX_PORTS - self.inputs.len().max(self.outputs.len());
        if ports.len() > most {
            return Err(format!("it can have at most {most} ports of its own"));
        }
        let is_loop = matches!(self.role, Role::RepeatStart | Role::RepeatEnd);
        for (place, port) in ports.iter().enumerate() {
            let name = &*port.name;
            if name.trim().is_empty() || name.contains('.') {
                return Err(format!("the port {name:?} needs a name without dots"));
            } else if ports[..place].iter().any(|other| other.name == port.name) {
                return Err(format!("it cannot have two ports named {name:?}"));
            } else if is_loop && LOOP_PORTS.contains(&name) {
                return Err(format!(
                    "a loop has its own {name:?}; give the carried value another name"
                ));
            } else if port.kind.ty().is_texture() && self.role != Role::SubgraphInput {
                return Err(format!(
                    "the port {name:?} cannot be a texture; link the texture straight to where it is read"
                ));
            } else if port.kind.ty() == Type::Loop {
                return Err(format!("the port {name:?} cannot carry a loop's link"));
            }
        }
        Ok(())
    }
}

impl Port {
    /// A name near `wanted` that any node with the ports `others` can give a new one.
    pub fn fresh_name(wanted: &str, others: &[Self]) -> PortName {
        let is_taken = |name: &str| others.iter().any(|port| &*port.name == name);
        let wanted = wanted.replace('.', " ");
        let wanted = if wanted.trim().is_empty() { "value" } else { wanted.trim() };
        names::numbered(wanted, |name| is_taken(name) || LOOP_PORTS.contains(&name))
    }
}

pub(crate) fn input_for(port: &Port) -> InputDef {
    let input = InputDef::new(port.name.clone(), PortType::Fixed(port.kind.ty()));
    match port.kind {
        PortKind::Color => {
            let white = crate::Value::whole(1).convert(port.kind.ty());
            InputDef { widget: Widget::Color, default: InputDefault::Value(white), ..input }
        }
        PortKind::Plain(_) => {
            InputDef { range: port.range.filter(|[low, high]| low < high), ..input }
        }
    }
}

pub(crate) fn output_for(port: &Port) -> OutputDef {
    OutputDef::new(port.name.clone(), PortType::Fixed(port.kind.ty()))
}
