//! Infers types downstream and stages upstream.

use super::{Analysis, Fault, NodeIndex, Source};
use crate::library::{InputDef, InputDefault, PortType, Role};
use crate::{Graph, NodeDef, Stage, Stages, Type};

impl Analysis<'_> {
    pub(super) fn infer_types(&mut self, graph: &Graph) {
        for at in 0..self.order.len() {
            let index = self.order[at];
            let Some(def) = self.node(index).def else { continue };
            let generic = match def.role {
                Role::Parameter | Role::Swizzle => self.node(index).generic,
                Role::Reroute => {
                    self.source_type(self.sources(index)[0], &def.inputs[0]).unwrap_or(Type::Float)
                }
                Role::Function | Role::Constant | Role::Output => self.generic_type(index, def),
            };
            self.nodes[index.get()].generic = generic;
            // A muted node's other inputs must not narrow the one that it passes.
            let passed = self
                .passed_input(graph, index)
                .filter(|&place| def.inputs[place].ty == PortType::Generic);
            let own = passed
                .and_then(|place| self.source_type(self.sources(index)[place], &def.inputs[place]));
            let generic = own.filter(|ty| ty.is_vector()).unwrap_or(generic);
            self.nodes[index.get()].generic = generic;

            for (place, input) in def.inputs.iter().enumerate() {
                let wanted = input.ty.resolve(generic);
                if let Some(given) = self.source_type(self.sources(index)[place], input)
                    && !given.converts_to(wanted)
                {
                    let input = input.name.clone();
                    self.report(graph, index, Fault::Mismatch { input, given, wanted });
                }
            }
        }
    }

    /// The type that reaches an input, before any conversion.
    #[inline]
    pub fn source_type(&self, source: Source, input: &InputDef) -> Option<Type> {
        match (source, input.default) {
            (Source::Link(from, output), _) => self.output_type(from, output.into()),
            (Source::Value(value), _) | (Source::Default, InputDefault::Value(value)) => {
                Some(value.ty())
            }
            (Source::Default, InputDefault::Ambient(ambient)) => Some(ambient.ty()),
            (Source::Default, InputDefault::White) => Some(Type::Texture),
        }
    }

    /// The narrowest linked vector, or where none is linked, the widest typed-in value.
    fn generic_type(&self, index: NodeIndex, def: &NodeDef) -> Type {
        let (mut linked, mut typed) = (None::<Type>, Type::Float);
        for (input, &source) in def.inputs.iter().zip(self.sources(index)) {
            if input.ty == PortType::Generic
                && let Some(ty) = self.source_type(source, input).filter(|ty| ty.is_vector())
            {
                match source {
                    Source::Link(..) => linked = Some(linked.map_or(ty, |other| other.min(ty))),
                    _ => typed = typed.max(ty),
                }
            }
        }
        linked.unwrap_or(typed)
    }

    pub(super) fn infer_stages(&mut self, graph: &Graph) {
        let Some(output) = self.output else { return };
        let stages = self.stages_to_evaluate(graph, &[(output, Stage::Pixel)]);
        for (place, stages) in stages.into_iter().enumerate() {
            self.nodes[place].stages = stages;
            let index = NodeIndex::new(place);
            if stages.contains(Stage::Vertex)
                && let Some(def) = self.nodes[place].def
                && def.stage == Some(Stage::Pixel)
                && !graph.at(index).1.muted
            {
                self.report(graph, index, Fault::PixelOnly(def.title.clone()));
            }
        }
    }

    /// For each node, the stages that must evaluate it to compute `roots`.
    pub fn stages_to_evaluate(&self, graph: &Graph, roots: &[(NodeIndex, Stage)]) -> Vec<Stages> {
        let mut stages = vec![Stages::default(); self.nodes.len()];
        for &(root, stage) in roots {
            stages[root.get()] |= stage.into();
        }
        for &index in self.order.iter().rev() {
            let own = stages[index.get()];
            let Some(def) = self.node(index).def.filter(|_| !own.is_empty()) else { continue };
            let passed = self.passed_input(graph, index);
            for (place, (input, source)) in def.inputs.iter().zip(self.sources(index)).enumerate() {
                match (source, passed) {
                    (Source::Link(from, _), None) => {
                        stages[from.get()] |= input.stage.map_or(own, Stages::from);
                    }
                    (Source::Link(from, _), Some(passed)) if passed == place => {
                        stages[from.get()] |= own;
                    }
                    _ => {}
                }
            }
        }
        stages
    }

    /// The input that a muted node passes through, if the node is muted and has one to pass.
    #[inline]
    pub fn passed_input(&self, graph: &Graph, index: NodeIndex) -> Option<usize> {
        let def = self.node(index).def.filter(|def| def.can_be_muted())?;
        graph.at(index).1.muted.then(|| self.main_input(index, def))?
    }

    /// The input that carries a chain through a node: the first that is linked and can reach the
    /// output, or else the first that could be.
    pub fn main_input(&self, index: NodeIndex, def: &NodeDef) -> Option<usize> {
        let (generic, sources) = (self.node(index).generic, self.sources(index));
        let result = def.outputs.first()?.ty.resolve(generic);
        (0..def.inputs.len())
            .filter(|&place| def.inputs[place].ty.resolve(generic).converts_to(result))
            .min_by_key(|&place| !matches!(sources[place], Source::Link(..)))
    }
}
