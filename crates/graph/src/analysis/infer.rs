//! Infers types downstream.

use super::{Analysis, Fault, NodeIndex, Source};
use crate::library::{InputDef, InputDefault, PortType, Role};
use crate::{Graph, NodeDef, Type};

impl Analysis {
    pub(super) fn infer_types(&mut self, graph: &Graph) {
        let definitions = self.definitions.clone();
        for at in 0..self.order.len() {
            let index = self.order[at];
            let Some(def) = definitions.get(self.nodes[index.get()].def) else { continue };
            let generic = match def.role {
                Role::Parameter | Role::Swizzle => self.node(index).generic,
                Role::Reroute => {
                    self.source_type(self.sources(index)[0], &def.inputs[0]).unwrap_or(Type::Float)
                }
                Role::Sampler => {
                    let given = self.source_type(self.sources(index)[0], &def.inputs[0]);
                    given.filter(|ty| ty.is_texture()).unwrap_or(Type::Texture)
                }
                _ => self.generic_type(index, def),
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
            (Source::Default, InputDefault::Neutral | InputDefault::Implied(_)) => {
                Some(input.ty.resolve(Type::Texture))
            }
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

    /// The input that a muted node passes through, if the node is muted and has one to pass.
    #[inline]
    pub fn passed_input(&self, graph: &Graph, index: NodeIndex) -> Option<usize> {
        let def = graph.at(index).1.muted.then(|| self.node(index).def)??;
        def.can_be_muted().then(|| self.main_input(index, def))?
    }

    /// The input that carries a chain through a node: the first that is linked and can reach the
    /// output, or else the first that could be.
    pub fn main_input(&self, index: NodeIndex, def: &NodeDef) -> Option<usize> {
        let (generic, sources) = (self.node(index).generic, self.sources(index));
        let result = def.outputs.first()?.ty.resolve(generic);
        (0..def.inputs.len())
            .filter(|&place| def.inputs[place].ty.resolve(generic).converts_to(result))
            .filter(|&place| {
                let is_implied = matches!(def.inputs[place].default, InputDefault::Implied(_));
                !is_implied || sources[place] != Source::Default
            })
            .min_by_key(|&place| !matches!(sources[place], Source::Link(..)))
    }
}
