//! Subgraphs. Each file becomes a sheet of the graph, once for each set of the things that cannot
//! travel on our wires: gradients, samplers, a texture's tiling, and whether an input is linked.

use super::inputs::Shape;
use super::nodes::Flows;
use super::properties::{Place, Subject, fixed_value, range};
use super::{Converter, Flow};
use crate::sheet::Refusal;
use crate::term::{Term, Wire};
use crate::unity::model::{Kind, Node, Object, ShaderGraph};
use crate::unity::{read, values};
use shadeloom_graph::analysis::MAX_DEPTH;
use shadeloom_graph::{
    self as ours, Link, Port, PortKind, PortName, Subgraph, SubgraphName, Type, Value, store,
};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

/// One of a subgraph's outputs.
#[derive(Clone)]
pub(super) struct Result {
    /// Its port, if it has a wire.
    port: Option<(PortName, Type)>,
    flow: Flow,
}

pub(super) struct Callee {
    name: SubgraphName,
    /// For each property and then each dropdown, its port if it has one.
    ports: Vec<Option<PortName>>,
    results: Vec<(i64, Result)>,
}

type Outcome<T> = std::result::Result<T, String>;

/// What a subgraph must know of an input when it is converted.
fn fixed_part(property: &Object, flow: &Flow) -> Flow {
    let term = match Kind::of(&property.class) {
        Kind::Gradient | Kind::Sampler => flow.term.clone(),
        Kind::Texture(_) => {
            let part = |name| {
                (
                    name,
                    flow.term
                        .part(name)
                        .cloned()
                        .filter(|part| part.number() != Some(0.0))
                        .unwrap_or_default(),
                )
            };
            Term::record([("image", Term::Nothing), part("is_normal_map"), part("transform")])
        }
        _ => Term::Nothing,
    };
    Flow {
        term,
        size: 0,
        is_connected: flow.is_connected && property.is_on("m_UseCustomSlotLabel"),
    }
}

impl Converter<'_, '_> {
    /// Adds the input node, with a port for each property and dropdown that a wire can carry.
    pub(super) fn add_ports(&mut self, given: &[Flow]) -> Outcome<Vec<Option<PortName>>> {
        let (source, mut node) = (self.source, ours::Node::new(ours::Node::SUBGRAPH_INPUT));
        let mut subjects = Vec::new();
        for (place, object) in source.properties.iter().chain(&source.dropdowns).enumerate() {
            if object.is_promoted() && self.name.is_some() {
                self.add_property(object)?;
                subjects.push(None);
                continue;
            }
            let is_dropdown = place >= source.properties.len();
            let kind = if is_dropdown { Kind::Plain(Type::Float) } else { Kind::of(&object.class) };
            let mut flow = given
                .get(place)
                .cloned()
                .unwrap_or_else(|| fixed_part(object, &fixed_value(object).into()));
            let Some(ty) = kind.ty() else {
                subjects.push(Some((object, None, flow)));
                continue;
            };
            let name = Port::fresh_name(object.text("m_Name"), &node.ports);
            let saved = values::term(&object.fields["m_Value"]);
            let default = match kind {
                Kind::Matrix(size) => {
                    flow.size = size.unwrap_or(4);
                    self.call(&Node::default(), "matrix_of", &[saved, flow.size.into()], true)?
                }
                // Callers give their own textures.
                Kind::Texture(_) if given.is_empty() => self.held_texture(
                    Some(&object.fields["m_Value"]),
                    ty,
                    object.integer("m_DefaultType").unwrap_or(0),
                ),
                Kind::Texture(_) => Term::Nothing,
                _ => saved.constant().unwrap_or(Value::ZERO).convert(ty).into(),
            };
            if ty.is_texture() {
                flow.term = flow.term.with_part("port", place.into());
            }
            node.inputs.set(name.clone(), default.wire().map(|wire| wire.input.clone()));
            let kind =
                if matches!(kind, Kind::Color(_)) { PortKind::Color } else { PortKind::Plain(ty) };
            node.ports.push(Port { name: name.clone(), kind, range: range(object) });
            subjects.push(Some((object, Some((name, ty)), flow)));
        }
        let id = (!node.ports.is_empty()).then(|| self.sheet.add(node));
        id.iter().for_each(|id| self.sheet.keep(id.clone()));
        let mut add = |(object, port, flow): (_, Option<(PortName, Type)>, Flow)| {
            let place = port
                .as_ref()
                .zip(id.as_ref())
                .map_or(Place::Fixed, |((name, ty), id)| Place::Port(Link::new(id, name), *ty));
            let object: &Object = object;
            self.subjects.insert(&object.id, Subject { object, place, flow });
            port.map(|(name, _)| name)
        };
        Ok(subjects.into_iter().map(|subject| subject.and_then(&mut add)).collect())
    }

    pub(super) fn subgraph_output(&mut self, node: &Node, shape: Shape) -> Outcome<()> {
        let mut output = ours::Node::new(ours::Node::SUBGRAPH_OUTPUT);
        for slot in node.inputs() {
            let term = self.input(node, slot, shape);
            let size =
                if let Kind::Matrix(size) = slot.kind() { size.unwrap_or(shape.size) } else { 0 };
            let wire = term.as_ref().ok().and_then(Term::wire).filter(|wire| !wire.ty.is_texture());
            let result = match wire
                .filter(|_| !matches!(slot.kind(), Kind::Sampler | Kind::Gradient))
            {
                Some(wire) => {
                    let (name, wire) = (Port::fresh_name(slot.name(), &output.ports), wire.clone());
                    output.ports.push(Port::new(name.clone(), wire.ty));
                    output.inputs.set(name.clone(), Some(wire.input));
                    Result { port: Some((name, wire.ty)), flow: Flow { size, ..Flow::default() } }
                }
                None => {
                    if self.name.is_none() {
                        self.warn(None, format!("the output {:?} is left out: a subgraph here gives only numbers and matrices", slot.name()));
                    }
                    Result { port: None, flow: term.unwrap_or_default().into() }
                }
            };
            self.results.push((slot.id, result));
        }
        let id = self.sheet.add(output);
        self.sheet.keep(id);
        Ok(())
    }

    /// The outer error ends the import, and the inner one makes a placeholder.
    pub(super) fn subgraph_call(
        &mut self,
        node: &Node,
        shape: Shape,
    ) -> Outcome<std::result::Result<Flows, Refusal>> {
        let project = self.document.project;
        let guid = values::guid(&node.object.fields["m_SerializedSubGraph"]).unwrap_or_default();
        let Some(asset) = project.find(&guid).filter(|asset| asset.path.exists()) else {
            return Ok(Err(format!(
                "its file (GUID {guid}) was not found under {}",
                project.root().display()
            )));
        };
        let path = asset.path.as_path();
        if !self.document.files.contains_key(path) {
            asset
                .doubt()
                .into_iter()
                .for_each(|doubt| self.warn(None, format!("the subgraph {doubt}")));
        }
        let file = match self.open(path)? {
            Ok(file) => file,
            Err(cause) => return Ok(Err(format!("{}: {cause}", path.display()))),
        };
        let arguments = match self.arguments(node, shape, &file) {
            Ok(arguments) => arguments,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let callee = self.callee(path, &file, &arguments)?;
        let mut call = ours::Node::calling(&callee.name);
        for (port, flow) in callee.ports.iter().zip(&arguments) {
            if let Some((port, wire)) = port.as_ref().zip(flow.term.wire()) {
                call.inputs.set(port.clone(), Some(wire.input.clone()));
            }
        }
        let id = self.sheet.add(call);
        self.sheet.keep(id.clone());
        let mut flows = Flows::new();
        for slot in node.outputs() {
            // Unity drops the edges of an output that its subgraph has lost.
            let Some((_, Result { port, flow })) =
                callee.results.iter().find(|(id, _)| *id == slot.id)
            else {
                self.warn(
                    Some(id.clone()),
                    format!(
                        "the subgraph no longer has the output {:?}, so it counts as unlinked",
                        slot.name()
                    ),
                );
                continue;
            };
            let passed = flow
                .term
                .part("port")
                .and_then(Term::constant)
                .and_then(|place| arguments.get(place.numbers()[0] as usize));
            let term = match (port, passed) {
                (Some((name, ty)), _) => Wire::linked(Link::new(&id, name), *ty).into(),
                (None, Some(argument)) => argument.term.with_part(
                    "transform",
                    flow.term.part("transform").cloned().unwrap_or_default(),
                ),
                (None, None) => self.with_image(&flow.term),
            };
            flows.push((slot.id, Flow { term, ..flow.clone() }));
        }
        Ok(Ok(flows))
    }

    fn open(&mut self, path: &Path) -> Outcome<Outcome<Rc<ShaderGraph>>> {
        let open = &self.document.open;
        if let Some(start) = open.iter().position(|one| one == path) {
            let files = open[start..].iter().map(|one| &**one).chain([path]);
            let names: Vec<_> =
                files.map(|file| file.file_name().unwrap_or_default().to_string_lossy()).collect();
            return Err(format!(
                "the subgraph {} contains itself, in a loop: {}",
                names[0],
                names.join(" → ")
            ));
        } else if open.len() > MAX_DEPTH {
            return Err(format!(
                "subgraphs lie within each other more than {MAX_DEPTH} deep, which is the limit"
            ));
        }
        if !self.document.files.contains_key(path) {
            let bytes =
                store::read(path, store::MAX_GRAPH_BYTES).map_err(|error| error.to_string());
            let file = match bytes.and_then(|bytes| read::read(&bytes)) {
                Ok(file) if file.nodes.iter().any(|node| node.class() == "SubGraphOutputNode") => {
                    file
                }
                other => return Ok(Err(other.err().unwrap_or("it has no output node".into()))),
            };
            self.document.files.insert(path.into(), Rc::new(file));
        }
        Ok(Ok(self.document.files[path].clone()))
    }

    /// What a call gives each of a file's properties, and then each of its dropdowns.
    fn arguments(&mut self, node: &Node, shape: Shape, file: &ShaderGraph) -> Outcome<Vec<Flow>> {
        let paired = |keys: &str, key: &str, values: &str| {
            let place = node.object.fields[keys].as_array()?.iter().position(|one| one == key)?;
            node.object.fields[values].get(place)
        };
        let mut arguments = Vec::new();
        for property in &file.properties {
            if property.is_promoted() {
                arguments.push(Flow::default());
                continue;
            }
            let id = paired("m_PropertyGuids", property.guid(), "m_PropertyIds")
                .and_then(|id| id.as_i64());
            let by_name = || {
                node.inputs().find(|slot| {
                    slot.object.text("m_ShaderOutputName") == property.reference_name()
                })
            };
            let slot = node.inputs().find(|slot| Some(slot.id) == id).or_else(by_name);
            let mut term =
                slot.map(|slot| self.input(node, slot, shape)).transpose()?.unwrap_or_default();
            let kind = Kind::of(&property.class);
            term = match (kind, kind.ty().zip(term.wire().cloned())) {
                (Kind::Texture(ty), _) if slot.is_none() => self.held_texture(
                    Some(&property.fields["m_Value"]),
                    ty,
                    property.integer("m_DefaultType").unwrap_or(0),
                ),
                (Kind::Gradient, _) if slot.is_none() => fixed_value(property),
                (Kind::Texture(_), _) | (_, None) => term,
                (_, Some((ty, wire))) => self.sheet.convert(&wire, ty)?.into(),
            };
            arguments.push(Flow {
                term,
                size: 0,
                is_connected: slot.is_some_and(|slot| slot.from.is_some()),
            });
        }
        for dropdown in &file.dropdowns {
            let chosen =
                paired("m_Dropdowns", dropdown.reference_name(), "m_DropdownSelectedEntries");
            arguments.push(Term::from(Self::entry_named(dropdown, chosen)).into());
        }
        Ok(arguments)
    }

    fn callee(
        &mut self,
        path: &Path,
        file: &ShaderGraph,
        arguments: &[Flow],
    ) -> Outcome<Rc<Callee>> {
        let inputs = file.properties.iter().chain(&file.dropdowns);
        let fixed: Vec<Flow> =
            inputs.zip(arguments).map(|(input, flow)| fixed_part(input, flow)).collect();
        let key = (path.to_owned(), format!("{fixed:?}"));
        if let Some(callee) = self.document.callees.get(&key) {
            return Ok(callee.clone());
        }
        let document = &mut *self.document;
        let name = document
            .graph
            .fresh_subgraph_name(&path.file_stem().unwrap_or_default().to_string_lossy());
        document.graph.subgraphs.insert(name.clone(), Subgraph::Inline(Arc::default()));
        document.open.push(path.into());
        let mut inner = Converter::new(document, file, Some(name.clone()));
        let converted = inner.add_ports(&fixed).and_then(|ports| Ok((ports, inner.run()?)));
        let is_named =
            |error: &str| error.contains(" the subgraph ") || error.starts_with("the subgraph ");
        let in_file = |error: String| {
            if is_named(&error) {
                error
            } else {
                format!("in the subgraph {}: {error}", path.display())
            }
        };
        let (ports, (sheet, results)) = converted.map_err(in_file)?;
        document.open.pop();
        document.graph.subgraphs.insert(name.clone(), Subgraph::Inline(Arc::new(sheet)));
        let callee = Rc::new(Callee { name, ports, results });
        document.callees.insert(key, callee.clone());
        Ok(callee)
    }
}
