//! Converts one of Unity's nodes: by its recipe, by hand where its slots vary, or into a placeholder.

use super::inputs::{Shape, has_word};
use super::source::Facts;
use super::{BOOK, Converter, Flow};
use crate::recipe::{Formula, Recipe};
use crate::sheet::{Placeholder, Refusal};
use crate::term::Term;
use crate::unity::model::{Kind, Node, Slot};
use crate::unity::values;
use shadeloom_graph::{Type, store};

/// A node's outputs, by their slots' ids.
pub(super) type Flows = Vec<(i64, Flow)>;

/// The cases of one of our Switches.
const MOST_CASES: usize = 8;

impl Converter<'_, '_> {
    /// Fails only if the whole import must.
    pub(super) fn convert(&mut self, place: usize) -> Result<(), String> {
        let node = &self.source.nodes[place];
        let (shape, warnings_before) = (self.shape(node), self.document.warnings.len());
        let only = |flow: Flow| node.outputs().map(|slot| (slot.id, flow.clone())).collect();
        let converted = match node.class() {
            "SubGraphNode" => self.subgraph_call(node, shape)?,
            "SubGraphOutputNode" => self.subgraph_output(node, shape).map(|()| Vec::new()),
            "PropertyNode" => Ok(only(self.read_subject(node)?)),
            "KeywordNode" | "DropdownNode" => {
                let choice = self.read_subject(node)?;
                self.choose(node, shape, choice.term).map(|term| only(term.into()))
            }
            "SwitchNode" => self.cases(node, shape).map(|term| only(term.into())),
            "RedirectNodeData" => self.redirect(node, shape).map(only),
            "GradientNode" => Ok(only(values::gradient(&node.object.fields).into())),
            "Texture2DAssetNode"
            | "Texture2DArrayAssetNode"
            | "Texture3DAssetNode"
            | "CubemapAssetNode" => {
                let fields = &node.object.fields;
                let ty =
                    node.outputs().find_map(|slot| slot.kind().ty()).filter(|ty| ty.is_texture());
                let asset = fields.get("m_Texture").or(fields.get("m_Cubemap"));
                Ok(only(self.held_texture(asset, ty.unwrap_or(Type::Texture), 0).into()))
            }
            "CustomFunctionNode" => Err("it is HLSL, to be ported to WGSL".into()),
            class => match BOOK.get(class) {
                Some(recipe) => self.by_recipe(place, recipe, shape),
                None => Err(format!(
                    "its kind ({class}) needs Unity's engine, or comes from a package or a script"
                )),
            },
        };
        let flows = converted.unwrap_or_else(|reason| self.placeholder(node, shape, &reason));
        let own = flows.iter().find_map(|(_, flow)| self.sheet.own_node(&flow.term));
        for warning in &mut self.document.warnings[warnings_before..] {
            if warning.subgraph == self.name && warning.node.is_none() {
                warning.node = own.clone();
            }
        }
        // What is unread in Unity stays too, as someone may yet use it.
        if !node.outputs().any(|slot| self.needs.contains_key(&(place, slot.id))) {
            own.into_iter().for_each(|id| self.sheet.keep(id));
        }
        self.flows.extend(flows.into_iter().map(|(id, flow)| ((place, id), flow)));
        Ok(())
    }

    fn by_recipe(
        &mut self,
        place: usize,
        recipe: &'static Recipe,
        shape: Shape,
    ) -> Result<Flows, Refusal> {
        let node = &self.source.nodes[place];
        let (mut bound, mut linked, mut defaults) = (Vec::new(), Vec::new(), Vec::new());
        let is_output = node.outputs().next().is_none();
        // An output node's inputs are known by their blocks' names.
        let mut inputs: Vec<(&str, &Slot)> =
            node.inputs().filter(|_| is_output).map(|slot| (&*slot.object.id, slot)).collect();
        for (name, rest) in recipe.words.iter().filter_map(|word| word.split_once('#')) {
            let (id, default) = rest.split_once('=').unwrap_or((rest, "nothing"));
            match node.inputs().find(|slot| id.parse() == Ok(slot.id)) {
                Some(slot) => inputs.push((name, slot)),
                None => defaults.push((name, default)),
            }
        }
        for &(name, slot) in &inputs {
            linked.push((name, slot.from.is_some().into()));
            bound.push((name, self.input(node, slot, shape)?));
        }
        let is_read = |slot: &Slot| inputs.iter().any(|(_, known)| known.id == slot.id);
        for slot in node.inputs().filter(|slot| slot.from.is_some() && !is_read(slot)) {
            self.warn(
                None,
                format!("{}: its input {:?} has no effect here", node.title(), slot.name()),
            );
        }
        bound.push(("linked", Term::record(linked)));

        let needs =
            node.outputs().filter_map(|slot| Some((slot, *self.needs.get(&(place, slot.id))?)));
        let facts = Facts {
            size: shape.size,
            needed: needs.clone().map(|(_, need)| need).max().unwrap_or(1),
            is_connected: node.inputs().any(|slot| {
                slot.kind() == Kind::Connection
                    && self.flow(slot).is_some_and(|flow| flow.is_connected)
            }),
        };
        let mut wanted: Vec<&Slot> = needs.map(|(slot, _)| slot).collect();
        if wanted.is_empty() {
            wanted.extend(node.outputs().find(|slot| recipe.has(&slot.id.to_string())));
        }
        if let Some(slot) = wanted.iter().find(|slot| !recipe.has(&slot.id.to_string())) {
            return Err(format!("its output {:?} is not known", slot.name()));
        }
        let terms = self.cook(node, Some(recipe), facts, bound, |cook| {
            for (name, default) in defaults {
                let term = cook.formula(&Formula::new(default))?;
                cook.bind(name, term);
            }
            if is_output && recipe.has("output") {
                cook.result("output")?;
            }
            wanted
                .iter()
                .map(|slot| cook.result(&slot.id.to_string()))
                .collect::<Result<Vec<_>, _>>()
        })?;
        let mut flows = Flows::new();
        for (slot, mut term) in wanted.into_iter().zip(terms) {
            if slot.kind() == Kind::Dynamic && shape.size == 0 && !has_word(node, "mixes") {
                term = self.widened(term, shape)?;
            }
            let size = match slot.kind() {
                _ if term.wire().is_none_or(|wire| wire.ty != Type::Mat4) => 0,
                Kind::Matrix(Some(size)) => size,
                _ => shape.size,
            };
            flows.push((slot.id, Flow { term, size, is_connected: false }));
        }
        Ok(flows)
    }

    fn widened(&mut self, term: Term, shape: Shape) -> Result<Term, Refusal> {
        let Some(wire) = term.wire().filter(|_| term.width() < shape.width) else {
            return Ok(term);
        };
        Ok(self.sheet.convert(wire, Type::with_width(shape.width))?.into())
    }

    fn redirect(&mut self, node: &Node, shape: Shape) -> Result<Flow, Refusal> {
        let slot = node.inputs().next().ok_or("it has no input")?;
        let mut flow = match self.flow(slot) {
            Some(flow) => flow.clone(),
            None => self.input(node, slot, shape)?.into(),
        };
        // Gradients and samplers have no wires here.
        if let Some(wire) = flow.term.wire().filter(|wire| wire.constant().is_none()).cloned() {
            let held = crate::term::Wire { ty: wire.held, ..wire.clone() };
            let bend = self.sheet.call("reroute", &[(None, held.into())], false)?;
            let bent = Term::from(crate::term::Wire {
                input: bend.wire().expect("an output").input.clone(),
                ..wire
            });
            flow.term = if flow.term.part("image").is_some() {
                flow.term.with_part("image", bent)
            } else {
                bent
            };
        }
        Ok(flow)
    }

    /// A keyword's or a dropdown's node: a Branch on a flag, or Switches on an entry's place.
    fn choose(&mut self, node: &Node, shape: Shape, choice: Term) -> Result<Term, Refusal> {
        let entries = self.entries(node);
        let ids = if entries.is_empty() { vec![1, 2] } else { entries };
        let mut value = |id: &i64| {
            node.inputs()
                .find(|slot| slot.id == *id)
                .map_or(Ok(0.into()), |slot| self.input(node, slot, shape))
        };
        let values: Vec<Term> = ids.iter().map(&mut value).collect::<Result<_, _>>()?;
        if choice.wire().is_some_and(|wire| wire.ty == Type::Bool) {
            return self.call(node, "branch", &[[choice].as_slice(), &values].concat(), false);
        }
        let mut result = values[0].clone();
        for (number, cases) in values[1..].chunks(MOST_CASES).enumerate() {
            let index =
                self.call(node, "subtract", &[choice.clone(), (number * MOST_CASES).into()], true)?;
            let inputs =
                [index, result].into_iter().chain(cases.iter().cloned()).map(|term| (None, term));
            let arguments: Vec<_> = inputs.chain([(Some("count"), cases.len().into())]).collect();
            result = self.sheet.call("switch", &arguments, false)?;
        }
        self.widened(result, shape)
    }

    fn cases(&mut self, node: &Node, shape: Shape) -> Result<Term, Refusal> {
        const FIRST_CASE: i64 = 3;
        let list = if node.object.is_on("m_useProperty") {
            "m_casesFromUpstreamEnumProperty"
        } else {
            "m_cases"
        };
        let cases = node.object.fields[list].as_array().map_or(&[][..], |cases| cases);
        let input = |this: &mut Self, id: i64| {
            node.inputs()
                .find(|slot| slot.id == id)
                .map(|slot| this.input(node, slot, shape))
                .transpose()
        };
        let (predicate, mut result) =
            (input(self, 0)?.unwrap_or_default(), input(self, 1)?.unwrap_or(0.into()));
        for (place, case) in cases.iter().enumerate().rev() {
            let Some(value) = input(self, FIRST_CASE + place as i64)? else { continue };
            let [test, threshold] =
                ["comparisonType", "threshold"].map(|field| values::term(&case[field]));
            result = self.call(
                node,
                "switch_case",
                &[predicate.clone(), test, threshold, value, result],
                false,
            )?;
        }
        self.widened(result, shape)
    }

    /// The HLSL of a Custom Function.
    fn hlsl(&self, node: &Node) -> String {
        let (object, project) = (&node.object, self.document.project);
        if object.is_on("m_SourceType") {
            return object.text("m_FunctionBody").into();
        }
        let (name, reference) = (object.text("m_FunctionName"), object.text("m_FunctionSource"));
        let path = project.find(reference).map(|asset| &asset.path);
        let file = path.map(|path| (path, store::read(path, store::MAX_GRAPH_BYTES)));
        match file {
            Some((path, Ok(bytes))) if crate::has_extension(path, &["hlsl", "cginc", "cg"]) => {
                let file = path.file_name().unwrap_or_default().display();
                format!("{name}_float is in {file}:\n\n{}", encoding_rs::UTF_8.decode(&bytes).0)
            }
            _ => format!("{name}_float is in a file that was not found ({reference})."),
        }
    }

    fn placeholder(&mut self, node: &Node, shape: Shape, reason: &str) -> Flows {
        let is_function = node.class() == "CustomFunctionNode";
        let (kind, title) = match node.class() {
            _ if is_function => ("Custom Function", node.object.text("m_FunctionName")),
            "SubGraphNode" => ("subgraph", node.title()),
            _ => ("node", node.title()),
        };
        let mut wire = |slot: &Slot| {
            let has_wire = !matches!(slot.kind(), Kind::Sampler | Kind::Gradient);
            self.input(node, slot, shape).ok().filter(|_| has_wire)?.wire().cloned()
        };
        let inputs = node.inputs().filter_map(|slot| Some((slot.name(), wire(slot)?))).collect();
        let ty = |slot: &Slot| match slot.kind() {
            Kind::Dynamic => Type::with_width(shape.width),
            // A texture stands for all that code cannot give.
            kind => kind.ty().unwrap_or(Type::Texture),
        };
        let reason = format!("Unity's {kind} {title:?} was not converted: {reason}");
        let source = if is_function { self.hlsl(node) } else { String::new() };
        let outputs = node.outputs().map(|slot| (slot.name(), ty(slot))).collect();
        let (id, terms) = self.sheet.placeholder(Placeholder {
            title,
            reason: &reason,
            inputs,
            outputs,
            source: &source,
        });
        self.warn(Some(id), reason);
        let flow = |(slot, term): (&Slot, Term)| {
            let size =
                if let Kind::Matrix(size) = slot.kind() { size.unwrap_or(shape.size) } else { 0 };
            (slot.id, Flow { term, size, is_connected: false })
        };
        node.outputs().zip(terms).map(flow).collect()
    }
}
