//! Seeded random graphs and edits over the whole library.

use fastrand::Rng;
use shadeloom_graph::edit::compose;
use shadeloom_graph::edit::fragment::{self, OutsideLinks, Selection};
use shadeloom_graph::library::{PortType, Reach, Role};
use shadeloom_graph::*;
use std::sync::Arc;

fn value(rng: &mut Rng) -> Value {
    const AWKWARD: [f32; 10] = [0.0, 1.0, -1.0, 2.0, 0.5, -2.5, 1e21, -3e38, 1e-30, f32::MAX];
    let numbers: Vec<f32> = (0..rng.usize(1..=4))
        .map(|_| if rng.bool() { AWKWARD[rng.usize(..10)] } else { rng.f32() * 4.0 - 2.0 })
        .collect();
    if rng.u8(..8) == 0 { rng.bool().into() } else { Value::new(&numbers).unwrap() }
}

fn node(rng: &mut Rng, graph: &Graph) -> (Node, &'static NodeDef) {
    let defs: Vec<_> = Library::builtin()
        .iter()
        .filter(|def| def.reach(u32::MAX) == Reach::Anywhere)
        .filter(|def| {
            use Role::*;
            let has_value = |ty: PortType| ty.resolve(Type::Float).width().is_some();
            matches!(def.role, Function | Constant | Parameter | Swizzle | Reroute)
                && def.outputs.iter().all(|output| has_value(output.ty))
        })
        .collect();
    let def = defs[rng.usize(..defs.len())];
    let mut node = Node::new(def.ty.clone()).placed([rng.i16(..).into(), rng.i16(..).into()]);
    for setting in def.settings.iter().filter(|setting| setting.range.is_none()) {
        let choice = match def.role {
            Role::Parameter => rng.choice(graph.parameters.keys()).map_or("none", |name| name),
            Role::Swizzle => ["x", "zy", "wwx", "abgr"][rng.usize(..4)],
            _ => &setting.choices[rng.usize(..setting.choices.len())],
        };
        node = node.with_setting(&setting.name, choice);
    }
    (node, def)
}

/// A graph with no problems, in which most nodes reach the output.
pub fn graph(seed: u64, size: usize) -> Graph {
    let (rng, mut graph) = (&mut Rng::with_seed(seed), Graph::default());
    for kind in ParameterKind::ALL.into_iter().filter(|kind| kind.ty() <= Type::Texture) {
        graph.parameters.insert(kind.to_string().as_str().into(), Parameter::new(kind));
    }
    graph.material.blend = [Blend::Opaque, Blend::Alpha, Blend::Multiply][rng.usize(..3)];
    let mut links: Vec<Link> = Vec::new();
    let mut varyings = 0;
    for count in 0..=size {
        let (mut node, def) = match count == size {
            true => (Node::new("unlit_output"), Library::builtin().get("unlit_output").unwrap()),
            false => node(rng, &graph),
        };
        varyings += usize::from(&*node.ty == "interpolate");
        if node.parameter() == Some("texture") || (&*node.ty == "interpolate" && varyings > 3) {
            continue;
        }
        node.muted = rng.u8(..12) == 0;
        for input in
            def.inputs.iter().filter(|input| input.ty.resolve(Type::Float).width().is_some())
        {
            match rng.u8(..8) {
                0 => {}
                1 | 2 => node = node.with_input(&input.name, value(rng)),
                _ => links.iter().rev().nth(rng.usize(..6)).into_iter().for_each(|link| {
                    node.inputs.set(input.name.clone(), Some(link.clone().into()))
                }),
            }
        }
        // Both kinds of id: one that names its value, and one that does not.
        let id = if rng.bool() { format!("n{count}") } else { format!("{}_{count:04}", node.ty) };
        links.extend(rng.choice(&def.outputs).map(|output| Link::new(&id, &output.name)));
        graph.nodes.insert(id.as_str().into(), Arc::new(node));
    }
    graph
}

/// Any edit that the editor can make. It may be one that is refused.
pub fn edit(rng: &mut Rng, graph: &Graph) -> Option<Edit> {
    let library = Library::builtin();
    let analysis = Analysis::new(graph, library);
    let pick = |rng: &mut Rng| {
        rng.choice(&graph.nodes).and_then(|(id, node)| Some((id.clone(), library.get(&node.ty)?)))
    };
    let (id, def) = pick(rng)?;
    let input = rng.choice(&def.inputs).map(|input| InputRef::new(&id, &input.name));
    let some = Selection {
        nodes: (0..3).filter_map(|_| Some(pick(rng)?.0)).collect(),
        ..Selection::all(graph)
    };
    let parameter = rng.choice(graph.parameters.keys()).cloned();
    let text = ["a", "größe", "色", "a b", "\"\n", ""][rng.usize(..6)];
    Some(match rng.u8(..21) {
        0 | 1 => Edit::SetNode(format!("new{}", rng.u32(..)).as_str().into(), node(rng, graph).0),
        2..=4 => pick(rng).and_then(|(from, def)| {
            Some(Edit::Link(Link::new(&from, &rng.choice(&def.outputs)?.name), input?))
        })?,
        5 => Edit::SetValue(input?, value(rng)),
        6 => Edit::Reset(input?),
        7 => Selection::of(id).removal(),
        8 => some.movement(graph, [13.0, -7.0]),
        9 => compose::dissolve(graph, &analysis, some.nodes),
        10 => {
            fragment::paste(
                graph,
                library,
                &fragment::copy(graph, &Selection { nodes: some.nodes, ..Default::default() }),
                [9.0; 2],
                OutsideLinks::Keep,
            )
            .edit
        }
        11 => compose::promote(graph, &analysis, &input?, [0.0; 2])?.1,
        12 => compose::absorb(graph, &input?)
            .or_else(|| compose::freeze_and_tidy(graph, library, &id))?,
        13 => compose::remove_parameter(graph, library, &parameter?),
        14 => Edit::RenameParameter(parameter?, text.into()),
        15 => Edit::MoveParameter(parameter?, rng.usize(..8)),
        16 => Edit::Batch(vec![
            Edit::SetLabel(id.clone(), text.into()),
            Edit::SetMuted(id.clone(), rng.bool()),
            Edit::SetThumbnail(id, Thumbnail::Large),
        ]),
        17 => Edit::SetFrame(
            graph.fresh_frame_id(),
            Some(Frame { title: text.into(), at: [0.0; 2], size: [9.0; 2], tint: Tint::Red }),
        ),
        18 => Edit::SetNote(
            graph.fresh_note_id(),
            Some(Note { text: text.into(), at: [0.5; 2], size: [9.0; 2] }),
        ),
        19 => Edit::SetMaterial(Material {
            cull: Cull::Front,
            depth_test: rng.bool(),
            ..graph.material
        }),
        _ => compose::insert(
            graph,
            &analysis,
            pick(rng).as_ref().map(|(id, def)| (id, *def))?,
            &input?,
        )?,
    })
}
