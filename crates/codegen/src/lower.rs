//! Turns nodes into the values of the two stages.

use crate::ir::{Bounds, Function, Id, Op, Owner, Part};
use crate::{Interface, MAX_LIVE_VALUES};
use rustc_hash::FxHashMap;
use shadeloom_graph::analysis::{Fault, Source};
use shadeloom_graph::library::{Comparand, Condition, InputDefault, Mask, Operand};
use shadeloom_graph::library::{PortType, Role, Template};
use shadeloom_graph::{Ambient, Analysis, Attribute, Graph, InputRef, Node, NodeDef, NodeId};
use shadeloom_graph::{NodeIndex, Parameter, Problem, Stage, Stages, Type, Value};

/// One stage's values, and which of them each node gives.
pub(crate) struct StageValues<'lib> {
    pub(crate) function: Function<'lib>,
    /// For each node, where its outputs start in `outputs`.
    first_output: Vec<u32>,
    outputs: Vec<Id>,
}

pub(crate) struct Lowering<'a, 'lib> {
    pub(crate) graph: &'a Graph,
    pub(crate) analysis: &'a Analysis<'lib>,
    pub(crate) interface: Interface,
    /// Indexed by [`Stage`].
    pub(crate) stages: [StageValues<'lib>; 2],
    /// The vertex stage's final position. It is set before pixels are lowered.
    pub(crate) position: Id,
    /// Nodes whose value another node had already computed, with that node.
    pub(crate) merged: Vec<(NodeIndex, NodeIndex)>,
    needs: Vec<Stages>,
    live_nodes: Vec<NodeIndex>,
    /// For each parameter, its place among the uniforms or among the textures.
    parameter_places: Vec<u32>,
    live_places: FxHashMap<(NodeIndex, usize), u32>,
    // Reused from node to node.
    inputs: Vec<Id>,
    steps: Vec<Id>,
    operands: Vec<Id>,
}

impl<'a, 'lib> Lowering<'a, 'lib> {
    /// Gets ready to lower each node in the stages that `needs` gives for it.
    pub(crate) fn new(
        graph: &'a Graph,
        analysis: &'a Analysis<'lib>,
        needs: Vec<Stages>,
        live: &[NodeId],
    ) -> Self {
        let values = |stage| {
            let nodes = needs.iter().filter(|stages| stages.contains(stage)).count();
            StageValues {
                function: Function::with_capacity(nodes * 2 + 8),
                first_output: vec![0; if nodes > 0 { needs.len() } else { 0 }],
                outputs: Vec::with_capacity(nodes * 5 / 4),
            }
        };
        let mut counts = [0, 0];
        let place = |parameter: &Parameter| {
            let count = &mut counts[usize::from(matches!(parameter, Parameter::Texture(_)))];
            *count += 1;
            *count - 1
        };
        Self {
            graph,
            analysis,
            interface: Interface::with_parameters(graph),
            stages: [values(Stage::Vertex), values(Stage::Pixel)],
            position: Id::default(),
            merged: Vec::new(),
            needs,
            live_nodes: live.iter().filter_map(|id| graph.index_of(id)).collect(),
            parameter_places: graph.parameters.values().map(place).collect(),
            live_places: FxHashMap::default(),
            inputs: Vec::new(),
            steps: Vec::new(),
            operands: Vec::new(),
        }
    }

    pub(crate) fn function(&mut self, stage: Stage) -> &mut Function<'lib> {
        &mut self.stages[stage as usize].function
    }

    /// The value of an output of a node that has been lowered in `stage`.
    pub(crate) fn output(&self, stage: Stage, node: NodeIndex, output: usize) -> Id {
        let values = &self.stages[stage as usize];
        values.outputs[values.first_output[node.get()] as usize + output]
    }

    /// Lowers every node that `stage` needs.
    pub(crate) fn lower_stage(&mut self, stage: Stage) -> Result<(), Problem> {
        for &index in self.analysis.order() {
            if self.needs[index.get()].contains(stage)
                && let Some(def) = self.analysis.node(index).def
            {
                let values = &mut self.stages[stage as usize];
                values.first_output[index.get()] = values.outputs.len() as u32;
                self.lower_node(stage, index, def)?;
            }
        }
        Ok(())
    }

    fn lower_node(
        &mut self,
        stage: Stage,
        index: NodeIndex,
        def: &'lib NodeDef,
    ) -> Result<(), Problem> {
        let (id, node) = self.graph.at(index);
        let generic = self.analysis.node(index).generic;
        let passed = self.analysis.passed_input(self.graph, index);
        // Only a value that reaches no output can be in the wrong stage without being a problem.
        if passed.is_some() || def.stage.is_some_and(|only| only != stage) {
            let value = match passed {
                Some(place) => self.source(stage, index, def, place),
                None => self.function(stage).constant(Value::ZERO),
            };
            for output in &def.outputs {
                let value = self.function(stage).convert(value, output.ty.resolve(generic));
                self.stages[stage as usize].outputs.push(value);
            }
            return Ok(());
        }

        let text = || def.settings[0].value(node);
        let value = match def.role {
            Role::Output => return Ok(()),
            Role::Parameter => self.parameter(stage, text()),
            Role::Reroute => self.source(stage, index, def, 0),
            Role::Swizzle => {
                let vector = self.input(stage, index, def, 0);
                let mask = Mask::parse(text()).expect("the analysis checked the mask");
                self.function(stage).swizzle(vector, mask)
            }
            Role::Function | Role::Constant => {
                return self.lower_code(stage, index, def, node).ok_or_else(|| Problem {
                    node: Some(id.clone()),
                    fault: Fault::Other("its file has no function for this case".into()),
                });
            }
        };
        self.give_output(stage, value, Owner { node: index, part: Part::Whole });
        Ok(())
    }

    fn lower_code(
        &mut self,
        stage: Stage,
        index: NodeIndex,
        def: &'lib NodeDef,
        node: &Node,
    ) -> Option<()> {
        let generic = self.analysis.node(index).generic;
        self.inputs.clear();
        for (place, input) in def.inputs.iter().enumerate() {
            let value = self.source(input.stage.unwrap_or(stage), index, def, place);
            let mut value = self.carry(value, input.stage.unwrap_or(stage), stage);
            // Floats are widened only once the body is known, since many bodies take them as they are.
            let function = self.function(stage);
            let is_scalar = function[value].ty.is_some_and(|ty| ty.width() == Some(1));
            let stays_scalar = is_scalar && input.ty == PortType::Generic;
            value = function
                .convert(value, if stays_scalar { Type::Float } else { input.ty.resolve(generic) });
            self.inputs.push(value);
        }

        let holds = |condition| self.holds(condition, stage, def, node, generic);
        let (chosen, body) =
            (0..).zip(&def.bodies).find(|(_, body)| body.when.iter().all(holds))?;
        for (place, input) in def.inputs.iter().enumerate() {
            if input.ty == PortType::Generic && body.takes_scalar & (1 << place) == 0 {
                let value = self.inputs[place];
                self.inputs[place] = self.function(stage).convert(value, generic);
            }
        }

        self.steps.clear();
        for (place, step) in (0..).zip(&body.steps) {
            let value =
                self.code(stage, &step.template, generic, step.ty.map(|ty| ty.resolve(generic)));
            let part = Part::Step { body: chosen, step: place };
            self.function(stage)[value].owner.get_or_insert(Owner { node: index, part });
            self.steps.push(value);
        }
        for (place, (template, output)) in body.outputs.iter().zip(&def.outputs).enumerate() {
            let value = self.code(stage, template, generic, Some(output.ty.resolve(generic)));
            if let Some(bounds) = output.bounds {
                self.function(stage)[value].bounds.narrow(bounds);
            }
            let part = if def.outputs.len() > 1 { Part::Output(place as u8) } else { Part::Whole };
            self.give_output(stage, value, Owner { node: index, part });
        }
        Some(())
    }

    fn give_output(&mut self, stage: Stage, value: Id, owner: Owner) {
        let values = &mut self.stages[stage as usize];
        values.outputs.push(value);
        let instruction = &mut values.function[value];
        // One constant can be typed into many nodes, so it belongs to none.
        if !matches!(instruction.op, Op::Constant(_)) {
            let first = instruction.owner.get_or_insert(owner).node;
            if first != owner.node {
                self.merged.push((owner.node, first));
            }
        }
    }

    fn holds(
        &self,
        condition: &Condition,
        stage: Stage,
        def: &NodeDef,
        node: &Node,
        generic: Type,
    ) -> bool {
        let function = &self.stages[stage as usize].function;
        match *condition {
            Condition::Setting(place, ref choice) => def.settings[place].value(node) == choice,
            Condition::Stage(wanted) => wanted == stage,
            Condition::Generic(wanted) => wanted == generic,
            Condition::Fractional(place) => function
                .as_constant(self.inputs[place])
                .is_some_and(|value| value.numbers().iter().all(|number| number.fract() != 0.0)),
            Condition::Compare { some, input, relation, other } => {
                let holds_at = |component| {
                    let right = match other {
                        Comparand::Input(place) => {
                            function.component_bounds(self.inputs[place], component)
                        }
                        Comparand::Number(number) => Bounds::exactly(number),
                    };
                    function
                        .component_bounds(self.inputs[input], component)
                        .is_surely(relation, right)
                };
                let mut components = 0..def.inputs[input].ty.resolve(generic).width().unwrap_or(1);
                if some { components.any(holds_at) } else { components.all(holds_at) }
            }
        }
    }

    fn code(
        &mut self,
        stage: Stage,
        template: &'lib Template,
        generic: Type,
        ty: Option<Type>,
    ) -> Id {
        self.operands.clear();
        for &operand in &template.operands {
            let value = match operand {
                Operand::Input(place) => self.inputs[place],
                Operand::Step(place) => self.steps[place],
                Operand::Ambient(ambient) => self.ambient(stage, ambient),
                Operand::Sampler(place) => {
                    let (texture, function) = (self.inputs[place], self.function(stage));
                    let Op::Texture(place) = function[texture].op else {
                        unreachable!("only parameters and the white default give textures");
                    };
                    function.add(Op::Sampler(place), None, &[])
                }
            };
            self.operands.push(value);
        }
        self.stages[stage as usize].function.code(template, generic, ty, &mut self.operands)
    }

    /// An input's value, converted to the port's type.
    pub(crate) fn input(
        &mut self,
        stage: Stage,
        index: NodeIndex,
        def: &NodeDef,
        place: usize,
    ) -> Id {
        let value = self.source(stage, index, def, place);
        let ty = def.inputs[place].ty.resolve(self.analysis.node(index).generic);
        self.function(stage).convert(value, ty)
    }

    /// What reaches an input, before any conversion.
    fn source(&mut self, stage: Stage, index: NodeIndex, def: &NodeDef, place: usize) -> Id {
        match (self.analysis.sources(index)[place], def.inputs[place].default) {
            (Source::Link(from, output), _) => self.output(stage, from, output.into()),
            (Source::Value(value), _) | (Source::Default, InputDefault::Value(value)) => {
                match self.live_place(index, def, place) {
                    Some(slot) => {
                        let function = self.function(stage);
                        let vector = function.add(Op::Live(slot), Some(Type::Vec4), &[]);
                        function.convert(vector, value.ty())
                    }
                    None => self.function(stage).constant(value),
                }
            }
            (Source::Default, InputDefault::Ambient(ambient)) => self.ambient(stage, ambient),
            (Source::Default, InputDefault::White) => {
                let textures = &mut self.interface.textures;
                if textures.last() != Some(&None) {
                    textures.push(None);
                }
                let place = textures.len() as u32 - 1;
                self.function(stage).add(Op::Texture(place), Some(Type::Texture), &[])
            }
        }
    }

    #[inline]
    fn live_place(&mut self, index: NodeIndex, def: &NodeDef, place: usize) -> Option<u32> {
        if !self.live_nodes.contains(&index) {
            return None;
        }
        let live = &mut self.interface.live;
        if live.len() < MAX_LIVE_VALUES {
            self.live_places.entry((index, place)).or_insert_with(|| {
                live.push(InputRef::new(self.graph.at(index).0, &def.inputs[place].name));
                live.len() as u32 - 1
            });
        }
        self.live_places.get(&(index, place)).copied()
    }

    fn parameter(&mut self, stage: Stage, name: &str) -> Id {
        let (index, _, parameter) =
            self.graph.parameters.get_full(name).expect("the analysis found the parameter");
        let (place, function) = (self.parameter_places[index], self.function(stage));
        let &Parameter::Value { default, is_color, .. } = parameter else {
            return function.add(Op::Texture(place), Some(Type::Texture), &[]);
        };
        let stored = function.add(Op::Uniform(place), Some(default.ty().max(Type::Float)), &[]);
        function[stored].is_color = is_color;
        function.convert(stored, default.ty())
    }

    pub(crate) fn ambient(&mut self, stage: Stage, ambient: Ambient) -> Id {
        let ty = Some(ambient.ty());
        let at_vertex = match (ambient, stage) {
            (Ambient::Host(input), _) => return self.function(stage).add(Op::Host(input), ty, &[]),
            (Ambient::Mesh(attribute), _) => {
                self.function(Stage::Vertex).add(Op::Attribute(attribute), ty, &[])
            }
            (Ambient::DisplacedPosition, Stage::Pixel) => self.position,
            (Ambient::DisplacedPosition, Stage::Vertex) => {
                self.ambient(stage, Ambient::Mesh(Attribute::Position))
            }
        };
        self.carry(at_vertex, Stage::Vertex, stage)
    }

    /// A value of the stage `from`, as the stage `to` sees it.
    #[inline]
    fn carry(&mut self, value: Id, from: Stage, to: Stage) -> Id {
        if from == to {
            return value;
        }
        let vertex = self.function(from);
        let ty = vertex[value].ty.unwrap_or(Type::Float).max(Type::Float);
        let value = vertex.convert(value, ty);
        let op = match vertex[value].op {
            same @ (Op::Constant(_) | Op::Uniform(_) | Op::Host(_) | Op::Texture(_)) => same,
            _ => Op::Varying(value),
        };
        self.function(to).add(op, Some(ty), &[])
    }
}
