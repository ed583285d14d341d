//! Turns a graph's targets and blocks, or its master node, into one output node and a material.

use super::model::{Node, Object, ShaderGraph, Slot, point};
use super::target::{Model, Options};
use super::values;
use serde_json::json;
use shadeloom_graph::{Blend, Cull, Material};

/// What the whole material is like, which decides how some nodes convert.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Surface {
    pub(super) material: Material,
    pub(super) moves_vertices: bool,
    /// Whether the mesh's normal is read as we light it: bent by the graph, and reversed behind.
    pub(super) follows_surface: bool,
    /// Whether back faces are drawn, with the normals of their fronts.
    pub(super) shows_back_faces: bool,
    /// Whether it is meant for a flat thing, such as a sprite or the screen.
    pub(super) is_flat: bool,
}

/// The blocks that have values, and that every pipeline's lit target can have.
const COMMON_BLOCKS: [&str; 7] =
    ["Metallic", "Specular", "Smoothness", "Emission", "Occlusion", "CoatMask", "CoatSmoothness"];

fn is_end(node: &Node) -> bool {
    node.class() == "BlockNode" || node.class().ends_with("MasterNode")
}

/// A master node's input, by the name of the block that replaced it.
fn block_name(slot: &Slot, options: &Options) -> String {
    let name = slot.object.text("m_ShaderOutputName").replace(' ', "");
    match &*name {
        "Color" if options.model() == Model::Sprite => "SpriteColor",
        "Albedo" | "Color" => "BaseColor",
        "VertexPosition" => "Position",
        "VertexNormal" => "Normal",
        "VertexTangent" => "Tangent",
        "SpecularColor" => "Specular",
        "AlphaThreshold" => "AlphaClipThreshold",
        "Emissive" => "Emission",
        "AmbientOcclusion" => "Occlusion",
        "Normal" => normal_block(options),
        other => other,
    }
    .into()
}

fn normal_block(options: &Options) -> &'static str {
    match options.get("m_NormalDropOffSpace") {
        Some(1) => "NormalOS",
        Some(2) => "NormalWS",
        _ => "NormalTS",
    }
}

/// The blocks of a current graph, with each custom interpolator's handed to the nodes that read it.
fn blocks(graph: &mut ShaderGraph) -> Vec<(String, Slot)> {
    let block = |node: &Node| {
        let descriptor = node.object.text("m_SerializedDescriptor").split_once('.')?.1;
        Some((descriptor.to_owned(), node.slots.first()?.clone()))
    };
    let (custom, blocks): (Vec<_>, Vec<_>) =
        graph.nodes.iter().filter_map(block).partition(|(name, _)| name.contains('#'));
    let custom: rustc_hash::FxHashMap<_, _> =
        custom.iter().filter_map(|(name, slot)| Some((name.split('#').next()?, slot))).collect();
    for node in graph.nodes.iter_mut().filter(|node| node.class() == "CustomInterpolatorNode") {
        let found = custom.get(node.object.text("customBlockNodeName"));
        node.slots.extend(found.map(|&slot| Slot { id: -1, ..slot.clone() }));
    }
    blocks
}

/// Leaves the graph's blocks and master nodes with no class, and adds an output node of the recipes'
/// in their place.
pub(super) fn join(
    graph: &mut ShaderGraph,
    warn: &mut impl FnMut(String),
) -> Result<Surface, String> {
    let active = graph.root.text("m_ActiveOutputNodeGuidSerialized").to_owned();
    let masters = || graph.nodes.iter().filter(|node| node.class().ends_with("MasterNode"));
    let master = masters().find(|node| node.object.id == active).or(masters().next()).cloned();
    if masters().count() > 1 {
        warn("the graph has several master nodes, and only its active one is kept".into());
    }
    let by_choice =
        |prefix: &str| graph.targets.iter().find(|target| target[0].class.starts_with(prefix));
    let target = ["Universal", "BuiltIn", "HD", ""].into_iter().find_map(by_choice).cloned();
    let objects =
        master.as_ref().map(|master| vec![master.object.clone()]).or(target).unwrap_or_default();
    let options = Options(&objects);
    let mut inputs = match &master {
        Some(master) => {
            master.inputs().map(|slot| (block_name(slot, &options), slot.clone())).collect()
        }
        None => blocks(graph),
    };
    if objects.is_empty() {
        if inputs.is_empty() {
            return Err("the graph has no target, no blocks and no master node".into());
        }
        warn("the graph has no active target, so it is taken as lit and opaque".into());
    }

    let (model, is_hd) = (options.model(), options.is("HD"));
    let linked = |inputs: &[(String, Slot)], name: &str| {
        inputs.iter().any(|(own, slot)| own == name && slot.from.is_some())
    };
    let material = options.material(model, linked(&inputs, "Alpha"));
    let is_specular = options.is_specular();
    let clips = match options.get("m_AlphaClip").or(options.get("m_AlphaTest")) {
        Some(flag) => flag != 0,
        // Master nodes clipped when the threshold was linked, and later ones also when it was above 0.
        None => inputs.iter().any(|(name, slot)| {
            let is_set = !active.is_empty() && slot.object.fields["m_Value"].as_f64() > Some(0.0);
            master.is_some() && name == "AlphaClipThreshold" && (slot.from.is_some() || is_set)
        }),
    };
    let mut used = vec!["Position", "BaseColor", "SpriteColor", "Alpha", "AlphaClipThreshold"];
    let has_emission = model == Model::Unlit && (is_hd || options.is_vfx());
    used.extend(has_emission.then_some("Emission"));
    if model == Model::Lit {
        used.extend(["Normal", normal_block(&options), "Smoothness", "Emission", "Occlusion"]);
        // A master node has a coat's input only if it has a coat.
        if options.is_on("m_ClearCoat") || master.is_some() {
            used.extend(["CoatMask", "CoatSmoothness"]);
        }
        used.push(if is_specular { "Specular" } else { "Metallic" });
    }
    for (name, slot) in inputs.iter().filter(|(name, _)| !used.contains(&&**name)) {
        let [value, default] =
            ["m_Value", "m_DefaultValue"].map(|field| values::term(&slot.object.fields[field]));
        // The common blocks that are left over belong to other targets or workflows, and do nothing in Unity either.
        let is_set = is_hd && !COMMON_BLOCKS.contains(&&**name) && value != default;
        if slot.from.is_some() || is_set {
            let state = if slot.from.is_some() { "linked" } else { "set" };
            warn(format!(
                "the output's {name} is {state}, but a material of this kind has no such input here"
            ));
        }
    }
    options.report(material, warn);

    inputs.retain(|(name, _)| used.contains(&&**name));
    let shows_back_faces = material.cull != Cull::Back && !is_hd;
    let surface = Surface {
        material,
        moves_vertices: linked(&inputs, "Position"),
        follows_surface: !shows_back_faces
            && (linked(&inputs, "Normal") || material.cull != Cull::Back),
        shows_back_faces,
        is_flat: model == Model::Sprite
            || options.is("Fullscreen")
            || options.is("Decal")
            || options.is("CustomRenderTexture"),
    };
    let [x, y] = master
        .as_ref()
        .map_or(point(&graph.root.fields["m_FragmentContext"]["m_Position"], ["x", "y"]), Node::at);
    // A master node's additive blending took no notice of alpha.
    let ignores_alpha = material.blend == Blend::Opaque
        || master.is_some() && !is_hd && material.blend == Blend::Additive;
    let fields = json!({
        "m_Name": "Output",
        "m_DrawState": {"m_Position": {"x": x, "y": y}},
        "uses_alpha": !ignores_alpha,
        "clips": clips,
        "has_emission": has_emission,
        "is_specular": is_specular,
        "is_tinted": !options.is_on("m_DisableTint"),
        "normal_space": options.get("m_NormalDropOffSpace").unwrap_or(0).clamp(0, 2),
    });
    let class = match model {
        Model::Lit => "LitOutput",
        Model::Unlit => "UnlitOutput",
        Model::Sprite => "SpriteOutput",
    };
    let named = |((name, mut slot), id): ((String, Slot), i64)| {
        slot.object.id = name;
        Slot { id, ..slot }
    };
    graph
        .nodes
        .iter_mut()
        .filter(|node| is_end(node))
        .for_each(|node| (node.object.class, node.slots) = Default::default());
    graph.nodes.push(Node {
        object: Object { class: class.into(), id: String::new(), fields },
        slots: inputs.into_iter().zip(0..).map(named).collect(),
        group: master.map(|master| master.group).unwrap_or_default(),
    });
    Ok(surface)
}
