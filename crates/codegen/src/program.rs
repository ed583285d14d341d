//! Both stages with their results, and which values those results need.

use crate::ir::{Bounds, Id, Op};
use crate::lower::Lowering;
use crate::routine::{Routine, Sheet, Subroutine, Work};
use crate::{Cost, Error, Interface, MAX_VARYINGS, inspect, limits};
use shadeloom_graph::analysis::{Fault, Wanted};
use shadeloom_graph::library::{Relation, Role};
use shadeloom_graph::{Analysis, Attribute, Blend, Graph, HostFunction, HostInput, Link, Material};
use shadeloom_graph::{NodeId, NodeIndex, Problem, Stage, Type, Value};

/// What a shader shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose<'a> {
    Material,
    Solo(&'a Link),
    /// The same, with each vertex drawn at its UV.
    Unwrapped(&'a Link),
    Inspector,
}

pub(crate) struct Program<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) interface: Interface,
    pub(crate) material: Material,
    pub(crate) vertex: Routine<'a>,
    pub(crate) pixel: Routine<'a>,
    /// Each comes after those that it calls.
    pub(crate) subroutines: Vec<Subroutine<'a>>,
    pub(crate) is_inspector: bool,
    pub(crate) is_unwrapped: bool,
    /// For each stage of an inspector, the selectors that it answers, each with its `vec4`.
    pub(crate) cases: [Vec<(u32, Id)>; 2],
    /// The vertex stage's results.
    pub(crate) position: Id,
    pub(crate) normal: Option<Id>,
    /// The pixel stage's result.
    pub(crate) color: Id,
    /// The pixel is dropped where the first is below the second.
    pub(crate) clip: Option<(Id, Id)>,
    /// Values of the pixel stage that are an [`Op::Varying`].
    pub(crate) varyings: Vec<Id>,
    pub(crate) merged: Vec<(NodeIndex, NodeIndex)>,
    /// For each stage.
    work: [Work; 2],
}

impl<'a> Program<'a> {
    pub(crate) fn new(
        graph: &'a Graph,
        analysis: &'a Analysis,
        purpose: Purpose,
        live: &[NodeId],
    ) -> Result<Self, Error> {
        let is_sound = |index: &NodeIndex| !analysis.node(*index).is_broken;
        let failure = || Error(analysis.problems().to_vec());
        let output = analysis.output().filter(is_sound);
        let solo = match purpose {
            Purpose::Solo(link) | Purpose::Unwrapped(link) => {
                Some(find_output(graph, analysis, link)?)
            }
            Purpose::Material if output.is_none() => return Err(failure()),
            _ => None,
        };
        if solo.is_some_and(|(index, _)| !is_sound(&index)) {
            return Err(failure());
        }
        let is_inspector = purpose == Purpose::Inspector;
        // A value is shown as the stage that computes it has it.
        let shown_in = |index| {
            let only_vertex = analysis.node(index).stages == Stage::Vertex.into();
            Wanted::all(index, if only_vertex { Stage::Vertex } else { Stage::Pixel })
        };
        let inspected: Vec<_> = match is_inspector {
            true => analysis.order().iter().copied().filter(is_sound).map(shown_in).collect(),
            false => Vec::new(),
        };

        let demand = if purpose == Purpose::Material {
            analysis.demand().clone()
        } else {
            let in_pixels = output.into_iter().chain(solo.map(|(index, _)| index));
            let roots = in_pixels.map(|index| Wanted::all(index, Stage::Pixel));
            analysis.demand_of(graph, &roots.chain(inspected.iter().copied()).collect::<Vec<_>>())
        };
        let sheet = Sheet { graph, analysis };
        let mut lowering = Lowering::new(sheet, demand, live);
        let lower = |lowering: &mut Lowering, stage| {
            lowering.lower_stage(stage)?;
            if purpose == Purpose::Material { Ok(()) } else { lowering.look_into_loops(stage) }
        };
        lower(&mut lowering, Stage::Vertex)?;
        let own_position = lowering.attribute(Attribute::Position);
        [lowering.position, lowering.normal] =
            ["position", "vertex_normal"].map(|name| output_input(&mut lowering, output, name));
        lower(&mut lowering, Stage::Pixel)?;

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
        for Wanted { node, stage, .. } in inspected {
            inspect::add_cases(&mut lowering, (node, stage), color, &mut cases[stage as usize]);
        }
        let is_unwrapped = matches!(purpose, Purpose::Unwrapped(_));
        let uv = is_unwrapped.then(|| lowering.attribute(Attribute::Uv0));
        let Lowering { module, stages: [vertex, pixel], position, normal, merged, .. } = lowering;
        let (position, shown) = (position.unwrap_or(own_position), |stage: Stage| {
            cases[stage as usize].iter().map(|case| case.1)
        });

        let results = clip.into_iter().flat_map(<[Id; 2]>::from).chain([color]);
        let pixel = Routine::new(sheet, pixel.function, results.chain(shown(Stage::Pixel)));
        let carried =
            |id: Id| if let Op::Varying(from) = pixel.function[id].op { Some(from) } else { None };
        let varyings: Vec<Id> = pixel.live().filter(|&id| carried(id).is_some()).collect();
        // The mesh's position is always an input, since a struct cannot be empty.
        let results =
            varyings.iter().filter_map(|&id| carried(id)).chain([position, own_position]).chain(uv);
        let vertex = Routine::new(sheet, vertex.function, results.chain(shown(Stage::Vertex)));

        let mut program = Self {
            graph,
            interface: module.interface,
            material,
            work: [&vertex, &pixel].map(|stage| stage.work(&module.subroutines)),
            vertex,
            pixel,
            subroutines: module.subroutines,
            is_inspector,
            is_unwrapped,
            cases,
            position,
            normal,
            color,
            clip,
            varyings,
            merged,
        };
        program.finish_interface();
        limits::check(&program)?;
        Ok(program)
    }

    fn finish_interface(&mut self) {
        let interface = &mut self.interface;
        for op in self.vertex.live_ops().chain(self.pixel.live_ops()) {
            match op {
                Op::Attribute(attribute) => interface.attributes.push(attribute),
                Op::Host(input) => interface.host_inputs.push(input),
                _ => {}
            }
        }
        interface.attributes.sort();
        interface.host_inputs.sort();
        interface.host_inputs.dedup();
        interface.reads_time = [HostInput::Time, HostInput::DeltaTime]
            .iter()
            .any(|input| interface.host_inputs.contains(input));
        let called = self.work[0].host_functions | self.work[1].host_functions;
        let is_called = |function: &HostFunction| called >> *function as u8 & 1 != 0;
        interface.host_functions = HostFunction::ALL.iter().copied().filter(is_called).collect();
        if self.is_inspector {
            inspect::describe_cases(self);
        }
    }

    /// The object's matrices that pixels get from their vertices, each as three flat rows. Read from
    /// a buffer, they are zero in the helper pixels of Mesa's software driver, which spoils
    /// derivatives along the edges of triangles.
    pub(crate) fn passed_matrices(&self) -> Vec<HostInput> {
        let room = MAX_VARYINGS.saturating_sub(self.varyings.len()) / 3;
        let needs_passing = |input: &HostInput| {
            self.work[Stage::Pixel as usize].uses_derivatives
                && self.pixel.live_ops().any(|op| op == Op::Host(*input))
                && self.pixel.differentiates(Op::Host(*input), &self.subroutines)
        };
        [HostInput::ObjectFromWorld, HostInput::WorldFromObject]
            .into_iter()
            .filter(needs_passing)
            .take(room)
            .collect()
    }

    /// Whether anything that is written calls each subroutine.
    pub(crate) fn called_subroutines(&self) -> Vec<bool> {
        let mut is_called = vec![false; self.subroutines.len()];
        let mark = |is_called: &mut [bool], routine: &Routine| {
            for op in routine.live_ops() {
                if let Op::Call(place) = op {
                    is_called[place as usize] = true;
                }
            }
        };
        if !is_called.is_empty() {
            [&self.vertex, &self.pixel].into_iter().for_each(|stage| mark(&mut is_called, stage));
        }
        for (place, subroutine) in self.subroutines.iter().enumerate().rev() {
            if is_called[place] {
                mark(&mut is_called, &subroutine.routine);
            }
        }
        is_called
    }

    pub(crate) fn cost(&self) -> Cost {
        let [vertex, pixel] = self.work;
        Cost {
            vertex_operations: vertex.operations,
            pixel_operations: pixel.operations,
            texture_reads: vertex.texture_reads.saturating_add(pixel.texture_reads),
            varyings: self.varyings.len(),
        }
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

/// The value at the material output's input `name`, in that input's stage.
fn output_input(lowering: &mut Lowering, output: Option<NodeIndex>, name: &str) -> Option<Id> {
    let def = lowering.analysis.node(output?).def.filter(|def| def.role == Role::Output)?;
    let place = def.input_index(&name.into())?;
    Some(lowering.input(def.inputs[place].stage?, output?, def, place))
}

/// The colour that an output node gives. A subgraph by itself shows its first output.
fn output_color(lowering: &mut Lowering, output: Option<NodeIndex>) -> Option<Id> {
    let first = lowering.analysis.node(output?).def?.inputs.first()?;
    first.ty.resolve(Type::Float).width()?;
    let value = lowering.output(Stage::Pixel, output?, 0);
    Some(lowering.function(Stage::Pixel).convert(value, Type::Vec3))
}

/// The pixel's RGBA in the form that `blend` needs, and the alpha test if it can fail.
fn surface(
    lowering: &mut Lowering,
    output: Option<NodeIndex>,
    blend: Blend,
    is_inspector: bool,
) -> (Id, Option<(Id, Id)>) {
    let one = lowering.function(Stage::Pixel).constant(Value::whole(1));
    let mut rgb = output_color(lowering, output).unwrap_or(one);
    let [alpha, threshold] =
        ["alpha", "alpha_clip"].map(|name| output_input(lowering, output, name).unwrap_or(one));

    let pixel = lowering.function(Stage::Pixel);
    let bounds = pixel[alpha].bounds;
    let never_clips = bounds.is_surely(Relation::GreaterOrEqual, pixel[threshold].bounds);
    // A floating-point target does not clamp the alpha that it blends by.
    let is_in_range = bounds.is_surely(Relation::GreaterOrEqual, Bounds::exactly(0.0))
        && bounds.is_surely(Relation::LessOrEqual, Bounds::exactly(1.0));
    let mut coverage = match blend {
        Blend::Opaque => one,
        _ if is_in_range => alpha,
        _ => lowering.apply(Stage::Pixel, "saturate", Type::Float, &mut [alpha]),
    };
    if blend == Blend::Multiply && coverage != one {
        let white = lowering.function(Stage::Pixel).convert(one, Type::Vec3);
        rgb = lowering.apply(Stage::Pixel, "lerp", Type::Vec3, &mut [white, rgb, coverage]);
        coverage = one;
    }
    // An inspector neither blends nor clips, so it shows the colour as it would look over black.
    if is_inspector && matches!(blend, Blend::Alpha | Blend::Additive) {
        rgb = lowering.apply(Stage::Pixel, "multiply", Type::Vec3, &mut [rgb, coverage]);
    }
    if is_inspector && !never_clips {
        let kept = lowering.apply(Stage::Pixel, "step", Type::Float, &mut [threshold, alpha]);
        rgb = lowering.apply(Stage::Pixel, "multiply", Type::Vec3, &mut [rgb, kept]);
    }
    (
        lowering.function(Stage::Pixel).extend(rgb, coverage),
        (!never_clips).then_some((alpha, threshold)),
    )
}
