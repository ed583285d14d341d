//! Values from outside the nodes: parameters, textures, the mesh, the host and the live buffer.

use super::Lowering;
use crate::ir::{Id, Op};
use crate::{MAX_LIVE_VALUES, TextureSlot};
use shadeloom_graph::library::InputDefault;
use shadeloom_graph::{
    Ambient, Attribute, Cull, Filter, Graph, HostInput, InputRef, Node, NodeDef,
};
use shadeloom_graph::{NodeIndex, Parameter, Sampler, Stage, Surface, Texture, Type, Value, Wrap};

/// For each parameter, its place among the uniforms or among the textures.
pub(super) fn parameter_places(graph: &Graph) -> Vec<u32> {
    let mut counts = [0, 0];
    let place = |parameter: &Parameter| {
        let count = &mut counts[usize::from(matches!(parameter, Parameter::Texture(_)))];
        *count += 1;
        *count - 1
    };
    graph.parameters.values().map(place).collect()
}

/// The place of `wanted` in `list`, to which it is added if need be.
fn place_in<T: PartialEq>(list: &mut Vec<T>, wanted: T) -> u32 {
    let place = list.iter().position(|known| *known == wanted).unwrap_or_else(|| {
        list.push(wanted);
        list.len() - 1
    });
    place as u32
}

impl Lowering<'_> {
    /// An input that holds `value`, which is a constant unless its node is live.
    #[inline]
    pub(super) fn typed_in(
        &mut self,
        stage: Stage,
        index: NodeIndex,
        def: &NodeDef,
        place: usize,
        value: Value,
    ) -> Id {
        let slot = self.live_nodes.contains(&index).then(|| self.live_place(index, def, place));
        let (is_optimized, function) = (self.module.is_optimized, self.function(stage));
        let Some(slot) = slot.flatten() else {
            return if is_optimized { function.constant(value) } else { function.opaque(value) };
        };
        let vector = function.add(Op::Live(slot), Some(Type::Vec4), &[]);
        function.convert(vector, value.ty())
    }

    fn live_place(&mut self, index: NodeIndex, def: &NodeDef, place: usize) -> Option<u32> {
        let (live, input) = (&mut self.module.interface.live, &def.inputs[place]);
        if live.len() < MAX_LIVE_VALUES {
            self.live_places.entry((index, place)).or_insert_with(|| {
                let default =
                    if let InputDefault::Value(value) = input.default { Some(value) } else { None };
                live.push((InputRef::new(self.graph.at(index).0, &input.name), default));
                live.len() as u32 - 1
            });
        }
        self.live_places.get(&(index, place)).copied()
    }

    pub(super) fn parameter(&mut self, stage: Stage, name: &str) -> Id {
        let linked = self.call.and_then(|call| call.callee.linked.as_deref());
        let found = linked.unwrap_or(self.whole).parameters.get_full(name);
        let (index, _, parameter) = found.expect("the analysis found the parameter");
        match (parameter, linked) {
            (Parameter::Value { default, .. }, Some(_)) => self.function(stage).constant(*default),
            (Parameter::Texture(texture), Some(_)) => self.fixed_texture(stage, texture.clone()),
            (Parameter::Texture(texture), None) => {
                let op = Op::Texture(self.module.parameter_places[index]);
                self.function(stage).add(op, Some(texture.kind.ty()), &[])
            }
            (&Parameter::Value { default, is_color, .. }, None) => {
                let op = Op::Uniform(self.module.parameter_places[index]);
                let function = self.function(stage);
                let stored = function.add(op, Some(default.ty().max(Type::Float)), &[]);
                function[stored].is_color = is_color;
                function.convert(stored, default.ty())
            }
        }
    }

    /// A white texture, or the identity matrix.
    pub(super) fn neutral(&mut self, stage: Stage, ty: Type) -> Id {
        match Texture::white(ty) {
            Some(white) => self.fixed_texture(stage, white),
            None => self.function(stage).add(Op::Identity, Some(ty), &[]),
        }
    }

    fn fixed_texture(&mut self, stage: Stage, texture: Texture) -> Id {
        let ty = texture.kind.ty();
        let place =
            place_in(&mut self.module.interface.textures, TextureSlot { parameter: None, texture });
        self.function(stage).add(Op::Texture(place), Some(ty), &[])
    }

    pub(super) fn resampled(
        &mut self,
        stage: Stage,
        index: NodeIndex,
        def: &NodeDef,
        node: &Node,
    ) -> Id {
        let [filter, wrap, anisotropy] = &def.settings[..] else {
            unreachable!("its file has these")
        };
        let sampler = Sampler {
            filter: match filter.value(node) {
                "nearest" => Filter::Nearest,
                "bilinear" => Filter::Bilinear,
                _ => Filter::Linear,
            },
            wrap: match wrap.value(node) {
                "clamp" => Wrap::Clamp,
                "mirror" => Wrap::Mirror,
                _ => Wrap::Repeat,
            },
            anisotropy: anisotropy.number(node).unwrap_or(1) as u8,
        };
        let op = Op::Resampled(place_in(&mut self.module.interface.samplers, sampler));
        let mut texture = self.source(stage, index, def, 0);
        let function = self.function(stage);
        if let Op::Resampled(_) = function[texture].op {
            texture = function.arguments(texture)[0];
        }
        function.add(op, function[texture].ty, &[texture])
    }

    pub(super) fn sampler_of(&mut self, stage: Stage, texture: Id) -> Id {
        let function = self.function(stage);
        let op = match function[texture].op {
            Op::Texture(place) => Op::Sampler(place),
            Op::Resampled(place) => Op::ExtraSampler(place),
            Op::Argument(place) => Op::ArgumentSampler(place),
            _ => unreachable!("nothing else gives a texture"),
        };
        function.add(op, None, &[])
    }

    pub(crate) fn ambient(&mut self, stage: Stage, ambient: Ambient) -> Id {
        let ty = Some(ambient.ty());
        let at_vertex = match (ambient, stage, self.whole.material.cull) {
            _ if self.call.is_some() => {
                return self.function(stage).add(Op::Ambient(ambient), ty, &[]);
            }
            (Ambient::Surface(value), ..) if value.is_per_vertex() => {
                let value = match value {
                    Surface::RestPosition if !self.changes(self.position, Attribute::Position) => {
                        Surface::Position
                    }
                    Surface::RestNormal if !self.changes(self.normal, Attribute::Normal) => {
                        Surface::RawNormal
                    }
                    other => other,
                };
                self.surface(Stage::Vertex, value)
            }
            (Ambient::Surface(value), ..) => return self.surface(stage, value),
            (Ambient::Host(HostInput::FrontFacing), Stage::Vertex, _)
            | (Ambient::Host(HostInput::FrontFacing), _, Cull::Back) => {
                return self.function(stage).constant(true.into());
            }
            (Ambient::Host(input @ HostInput::VertexIndex), ..) => {
                self.function(Stage::Vertex).add(Op::Host(input), ty, &[])
            }
            (Ambient::Host(input), ..) => {
                return self.function(stage).add(Op::Host(input), ty, &[]);
            }
            (Ambient::Mesh(attribute), ..) => self.attribute(attribute),
            (Ambient::DisplacedPosition, ..) => {
                self.position.unwrap_or_else(|| self.attribute(Attribute::Position))
            }
            (Ambient::DisplacedNormal, ..) => {
                self.normal.unwrap_or_else(|| self.attribute(Attribute::Normal))
            }
        };
        self.carry(at_vertex, Stage::Vertex, stage)
    }

    /// Whether a result of the vertex stage is other than the mesh's own.
    fn changes(&self, result: Option<Id>, own: Attribute) -> bool {
        let vertex = &self.stages[Stage::Vertex as usize].function;
        result.is_some_and(|id| vertex[id].op != Op::Attribute(own))
    }

    pub(crate) fn attribute(&mut self, attribute: Attribute) -> Id {
        self.function(Stage::Vertex).add(Op::Attribute(attribute), Some(attribute.ty()), &[])
    }

    /// A value of the stage `from`, as the stage `to` sees it.
    #[inline]
    pub(super) fn carry(&mut self, value: Id, from: Stage, to: Stage) -> Id {
        if from == to {
            return value;
        }
        let vertex = self.function(from);
        let ty = vertex[value].ty.unwrap_or(Type::Float).max(Type::Float);
        let value = vertex.convert(value, ty);
        let op = match vertex[value].op {
            Op::Host(HostInput::VertexIndex) => Op::Varying(value),
            same @ (Op::Constant(_) | Op::Uniform(_) | Op::Host(_)) => same,
            _ => Op::Varying(value),
        };
        self.function(to).add(op, Some(ty), &[])
    }
}
