//! Both stages with their results, and which values those results need.

use crate::ir::{Bounds, Code, Function, Id, Op};
use crate::lower::Lowering;
use crate::{Cost, Error, Inspectable, Interface, MAX_TEXTURES, MAX_VARYINGS};
use shadeloom_graph::analysis::Fault;
use shadeloom_graph::library::{Relation, Role};
use shadeloom_graph::{Ambient, Analysis, Attribute, Blend, Graph, HostInput, Link, Material};
use shadeloom_graph::{NodeId, NodeIndex, Problem, Stage, Type, Value};

/// What a shader shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose<'a> {
    Material,
    Solo(&'a Link),
    Inspector,
}

/// One stage, ready to be written.
pub(crate) struct StageProgram<'lib> {
    pub(crate) function: Function<'lib>,
    /// How often each value is read. Those never read are not written.
    pub(crate) uses: Vec<u8>,
    /// For an inspector, each selector that this stage answers, with its `vec4`.
    pub(crate) cases: Vec<(u32, Id)>,
}

pub(crate) struct Program<'a, 'lib> {
    pub(crate) graph: &'a Graph,
    pub(crate) analysis: &'a Analysis<'lib>,
    pub(crate) interface: Interface,
    pub(crate) material: Material,
    pub(crate) vertex: StageProgram<'lib>,
    pub(crate) pixel: StageProgram<'lib>,
    pub(crate) is_inspector: bool,
    /// The vertex stage's result.
    pub(crate) position: Id,
    /// The pixel stage's result.
    pub(crate) color: Id,
    /// The pixel is dropped where the first is below the second.
    pub(crate) clip: Option<(Id, Id)>,
    /// Values of the pixel stage that are an [`Op::Varying`].
    pub(crate) varyings: Vec<Id>,
    pub(crate) merged: Vec<(NodeIndex, NodeIndex)>,
}

impl<'a, 'lib> Program<'a, 'lib> {
    pub(crate) fn new(
        graph: &'a Graph,
        analysis: &'a Analysis<'lib>,
        purpose: Purpose,
        live: &[NodeId],
    ) -> Result<Self, Error> {
        let is_sound = |index: &NodeIndex| !analysis.node(*index).is_broken;
        let failure = || Error(analysis.problems().to_vec());
        let output = analysis.output().filter(is_sound);
        let solo = match purpose {
            Purpose::Solo(link) => Some(find_output(graph, analysis, link)?),
            Purpose::Material if output.is_none() => return Err(failure()),
            _ => None,
        };
        if solo.is_some_and(|(index, _)| !is_sound(&index)) {
            return Err(failure());
        }
        let is_inspector = purpose == Purpose::Inspector;
        let inspected: Vec<_> = match is_inspector {
            true => analysis.order().iter().copied().filter(is_sound).collect(),
            false => Vec::new(),
        };
        // A value is shown as the stage that computes it has it.
        let shown_in = |index| {
            let only_vertex = analysis.node(index).stages == Stage::Vertex.into();
            (index, if only_vertex { Stage::Vertex } else { Stage::Pixel })
        };

        let needs = if purpose == Purpose::Material {
            (0..graph.nodes.len())
                .map(|place| analysis.node(NodeIndex::new(place)).stages)
                .collect()
        } else {
            let in_pixels = output.into_iter().chain(solo.map(|(index, _)| index));
            let roots = in_pixels.map(|index| (index, Stage::Pixel));
            let roots: Vec<_> = roots.chain(inspected.iter().copied().map(shown_in)).collect();
            analysis.stages_to_evaluate(graph, &roots)
        };
        let mut lowering = Lowering::new(graph, analysis, needs, live);
        lowering.lower_stage(Stage::Vertex)?;
        let own_position = lowering.ambient(Stage::Vertex, Ambient::Mesh(Attribute::Position));
        lowering.position = output_input(&mut lowering, output, "position").unwrap_or(own_position);
        lowering.lower_stage(Stage::Pixel)?;

        let mut material = graph.material;
        let (color, clip) = match solo {
            Some((index, place)) => {
                material = Material { blend: Blend::Opaque, depth_write: true, ..material };
                let value = lowering.output(Stage::Pixel, index, place);
                let pixel = lowering.function(Stage::Pixel);
                let rgb = pixel.convert(value, Type::Vec3);
                (pixel.convert(rgb, Type::Vec4), None)
            }
            None => surface(&mut lowering, output, material.blend, is_inspector),
        };
        let clip = clip.filter(|_| !is_inspector);

        let mut cases = [Vec::new(), Vec::new()];
        for (index, stage) in inspected.into_iter().map(shown_in) {
            add_cases(&mut lowering, (index, stage), color, &mut cases[stage as usize]);
        }
        let Lowering { interface, stages: [vertex, pixel], position, merged, .. } = lowering;
        let [vertex_cases, pixel_cases] = cases;

        let results = clip.into_iter().flat_map(<[Id; 2]>::from).chain([color]);
        let pixel = StageProgram::new(pixel.function, pixel_cases, results);
        let carried =
            |id: Id| if let Op::Varying(from) = pixel.function[id].op { Some(from) } else { None };
        let varyings: Vec<Id> = pixel.live().filter(|&id| carried(id).is_some()).collect();
        let results = varyings.iter().filter_map(|&id| carried(id)).chain([position]);
        // The mesh's position is always an input, since a struct cannot be empty.
        let results = results.chain([own_position]);
        let vertex = StageProgram::new(vertex.function, vertex_cases, results);

        let mut program = Self {
            graph,
            analysis,
            interface,
            material,
            vertex,
            pixel,
            is_inspector,
            position,
            color,
            clip,
            varyings,
            merged,
        };
        program.finish_interface();
        program.check_limits()?;
        Ok(program)
    }

    fn finish_interface(&mut self) {
        let attribute = |op| if let Op::Attribute(attribute) = op { Some(attribute) } else { None };
        self.interface.attributes = self.vertex.live_ops().filter_map(attribute).collect();
        self.interface.attributes.sort();
        let mut all = self.vertex.live_ops().chain(self.pixel.live_ops());
        self.interface.reads_time = all.any(|op| op == Op::Host(HostInput::Time));
        if self.is_inspector {
            let at_vertex = dependence(&self.vertex.function, &[]);
            let at_pixel = dependence(&self.pixel.function, &at_vertex);
            for (stage, found) in [(&self.vertex, &at_vertex), (&self.pixel, &at_pixel)] {
                for &(selector, value) in &stage.cases {
                    let shown = &mut self.interface.inspectable[selector as usize];
                    shown.is_flat &= !found[value.get()].on_shape;
                    let moves = shown.is_result && at_vertex[self.position.get()].on_time;
                    shown.is_animated = moves || found[value.get()].on_time;
                }
            }
        }
    }

    fn check_limits(&self) -> Result<(), Problem> {
        let problem = |node: Option<NodeIndex>, message| Problem {
            node: node.map(|index| self.graph.at(index).0.clone()),
            fault: Fault::Other(message),
        };
        if let Some(&extra) = self.varyings.get(MAX_VARYINGS) {
            let message = format!(
                "{} values pass from vertices to pixels, and GPUs allow {MAX_VARYINGS}; \
                 combine some into one vector before they are interpolated",
                self.varyings.len(),
            );
            return Err(problem(self.pixel.function[extra].owner.map(|owner| owner.node), message));
        }
        let textures = self.interface.textures.len();
        if textures > MAX_TEXTURES {
            let message = format!(
                "the graph has {textures} textures, and GPUs allow {MAX_TEXTURES}; remove some parameters"
            );
            return Err(problem(None, message));
        }
        Ok(())
    }

    pub(crate) fn cost(&self) -> Cost {
        let mut cost = Cost { varyings: self.varyings.len(), ..Cost::default() };
        let stages = [
            (&self.vertex, &mut cost.vertex_operations),
            (&self.pixel, &mut cost.pixel_operations),
        ];
        for (stage, operations) in stages {
            for op in stage.live_ops() {
                if let Op::Code(Code(template), _) = op {
                    *operations += 1;
                    cost.texture_reads += template.texture_reads;
                }
            }
        }
        cost
    }
}

impl<'lib> StageProgram<'lib> {
    fn new(
        function: Function<'lib>,
        cases: Vec<(u32, Id)>,
        results: impl Iterator<Item = Id>,
    ) -> Self {
        let mut uses = vec![0u8; function.len()];
        let count = |uses: &mut [u8], id: Id| uses[id.get()] = uses[id.get()].saturating_add(1);
        results.chain(cases.iter().map(|case| case.1)).for_each(|id| count(&mut uses, id));
        for id in function.ids().rev() {
            if uses[id.get()] > 0 {
                function.arguments(id).iter().for_each(|&argument| count(&mut uses, argument));
            }
        }
        Self { function, uses, cases }
    }

    /// The values that a result needs, each after its arguments.
    pub(crate) fn live(&self) -> impl Iterator<Item = Id> {
        self.function.ids().filter(|id| self.uses[id.get()] > 0)
    }

    pub(crate) fn live_ops(&self) -> impl Iterator<Item = Op<'lib>> {
        self.live().map(|id| self.function[id].op)
    }
}

fn find_output(
    graph: &Graph,
    analysis: &Analysis,
    link: &Link,
) -> Result<(NodeIndex, usize), Problem> {
    let find = || {
        let index = graph.index_of(&link.node)?;
        let place = analysis.node(index).def?.output_index(&link.port)?;
        analysis.output_type(index, place)?.width().map(|_| (index, place))
    };
    let fault = || Fault::Other("it has no value that can be shown".into());
    find().ok_or_else(|| Problem { node: Some(link.node.clone()), fault: fault() })
}

/// The value at the output node's input `name`, in that input's stage.
fn output_input(lowering: &mut Lowering, output: Option<NodeIndex>, name: &str) -> Option<Id> {
    let def = lowering.analysis.node(output?).def?;
    let place = def.input_index(&name.into())?;
    Some(lowering.input(def.inputs[place].stage?, output?, def, place))
}

/// The pixel's RGBA in the form that `blend` needs, and the alpha test if it can fail.
fn surface<'lib>(
    lowering: &mut Lowering<'_, 'lib>,
    output: Option<NodeIndex>,
    blend: Blend,
    is_inspector: bool,
) -> (Id, Option<(Id, Id)>) {
    let one = lowering.function(Stage::Pixel).constant(Value::from(true).convert(Type::Float));
    let [mut rgb, alpha, threshold] = ["color", "alpha", "alpha_clip"]
        .map(|name| output_input(lowering, output, name).unwrap_or(one));
    let library = lowering.analysis.library();
    let pixel = lowering.function(Stage::Pixel);
    let apply = |pixel: &mut Function<'lib>, node: &str, ty, arguments: &mut [Id]| {
        let template = &library.get(node).expect("a built-in node").bodies[0].outputs[0];
        pixel.code(template, ty, Some(ty), arguments)
    };

    let bounds = pixel[alpha].bounds;
    let never_clips = bounds.is_surely(Relation::GreaterOrEqual, pixel[threshold].bounds);
    // A floating-point target does not clamp the alpha that it blends by.
    let is_in_range = bounds.is_surely(Relation::GreaterOrEqual, Bounds::exactly(0.0))
        && bounds.is_surely(Relation::LessOrEqual, Bounds::exactly(1.0));
    let mut coverage = match blend {
        Blend::Opaque => one,
        _ if is_in_range => alpha,
        _ => apply(pixel, "saturate", Type::Float, &mut [alpha]),
    };
    if blend == Blend::Multiply && coverage != one {
        let white = pixel.convert(one, Type::Vec3);
        rgb = apply(pixel, "lerp", Type::Vec3, &mut [white, rgb, coverage]);
        coverage = one;
    }
    // An inspector does not blend, so it shows the colour as it would look over black.
    if is_inspector && matches!(blend, Blend::Alpha | Blend::Additive) {
        rgb = apply(pixel, "multiply", Type::Vec3, &mut [rgb, coverage]);
    }
    (pixel.extend(rgb, coverage), (!never_clips).then_some((alpha, threshold)))
}

/// Makes a node's outputs inspectable. The output node shows `color`.
fn add_cases(
    lowering: &mut Lowering,
    (index, stage): (NodeIndex, Stage),
    color: Id,
    cases: &mut Vec<(u32, Id)>,
) {
    let Some(def) = lowering.analysis.node(index).def else { return };
    let mut shown: Vec<(&str, Id)> = def
        .outputs
        .iter()
        .enumerate()
        .map(|(place, output)| (&*output.name, lowering.output(stage, index, place)))
        .collect();
    if def.role == Role::Output {
        shown.push(("out", color));
    }
    for (port, value) in shown {
        let function = lowering.function(stage);
        let Some(ty) = function[value].ty.filter(|ty| ty.width().is_some()) else { continue };
        let value = function.convert(value, Type::Vec4);
        let selector = lowering.interface.inspectable.len() as u32;
        cases.push((selector, value));
        let link = Link::new(lowering.graph.at(index).0, port);
        let is_result = def.role == Role::Output;
        lowering.interface.inspectable.push(Inspectable {
            link,
            ty,
            is_flat: !is_result,
            is_result,
            is_animated: false,
            selector,
        });
    }
}

#[derive(Clone, Copy, Default)]
struct Dependence {
    /// On more than a square with UVs can show.
    on_shape: bool,
    on_time: bool,
}

/// What each value depends on. `at_vertex` is the vertex stage's answer, when this is the pixel's.
fn dependence(function: &Function, at_vertex: &[Dependence]) -> Vec<Dependence> {
    let is_vertex_stage = at_vertex.is_empty();
    let mut found: Vec<Dependence> = Vec::with_capacity(function.len());
    for id in function.ids() {
        let mut own = match function[id].op {
            Op::Attribute(attribute) => {
                Dependence { on_shape: attribute != Attribute::Uv0, on_time: false }
            }
            Op::Host(input) => Dependence { on_shape: false, on_time: input == HostInput::Time },
            Op::Varying(from) => at_vertex[from.get()],
            _ => Dependence::default(),
        };
        for argument in function.arguments(id) {
            // A square's four corners say little of what is computed from UVs at each vertex.
            let needs_vertices =
                is_vertex_stage && matches!(function[*argument].op, Op::Attribute(_));
            own.on_shape |= found[argument.get()].on_shape || needs_vertices;
            own.on_time |= found[argument.get()].on_time;
        }
        found.push(own);
    }
    found
}
