//! Turns a graph's targets and blocks, or its master node, into one output node and a material.

use super::model::{Node, Object, ShaderGraph, Slot, point};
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

#[derive(Clone, Copy, PartialEq)]
enum Model {
    Lit,
    Unlit,
    Sprite,
}

/// The settings of one pipeline or one master node, read as one.
struct Options<'a>(&'a [Object]);

impl Options<'_> {
    fn get(&self, field: &str) -> Option<i64> {
        self.0.iter().find_map(|object| object.integer(field))
    }

    fn is_on(&self, field: &str) -> bool {
        self.get(field).is_some_and(|value| value != 0)
    }

    fn is(&self, part_of_class: &str) -> bool {
        self.0.iter().take(2).any(|object| object.class.contains(part_of_class))
    }

    fn model(&self) -> Model {
        if self.is("Sprite") || self.is("Canvas") {
            Model::Sprite
        } else if self.is("Unlit")
            || self.is("Fullscreen")
            || self.is("CustomRenderTexture")
            || self.get("m_Lit") == Some(0)
        {
            Model::Unlit
        } else {
            Model::Lit
        }
    }

    fn material(&self, model: Model) -> Material {
        let is_fullscreen = self.is("Fullscreen");
        let is_clear = model == Model::Sprite || self.is_on("m_SurfaceType") || self.is("Decal");
        let blend = match (self.get("m_AlphaMode"), self.get("m_BlendMode")) {
            (_, Some(mode)) if is_fullscreen => [
                Blend::Opaque,
                Blend::Alpha,
                Blend::Premultiplied,
                Blend::Additive,
                Blend::Multiply,
            ]
            .get(mode as usize)
            .copied()
            .unwrap_or(Blend::Alpha),
            _ if !is_clear => Blend::Opaque,
            (Some(1), _) | (None, Some(4)) => Blend::Premultiplied,
            (Some(2), _) | (None, Some(1)) => Blend::Additive,
            (Some(3), _) => Blend::Multiply,
            _ => Blend::Alpha,
        };
        let is_two_sided =
            model == Model::Sprite || self.is_on("m_TwoSided") || self.is_on("m_DoubleSidedMode");
        let cull = match self.get("m_RenderFace") {
            _ if is_two_sided => Cull::None,
            Some(0) => Cull::None,
            Some(1) => Cull::Front,
            _ => Cull::Back,
        };
        let depth_write = match self.get("m_ZWriteControl") {
            Some(1) => true,
            Some(2) => false,
            _ => blend == Blend::Opaque || self.is_on("m_ZWrite"),
        };
        Material { blend, cull, depth_write, depth_test: self.depth_test() != Some(ALWAYS) }
    }

    fn depth_test(&self) -> Option<i64> {
        self.get("m_ZTestMode").or(self.get("m_ZTest"))
    }
}

/// Two of Unity's depth tests.
const LESS_OR_EQUAL: i64 = 4;
const ALWAYS: i64 = 8;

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
    let material = options.material(model);
    let is_specular = options.get("m_WorkflowMode").or(options.get("m_Model")) == Some(0)
        || is_hd && options.get("m_MaterialType") == Some(4);
    let linked = |inputs: &[(String, Slot)], name: &str| {
        inputs.iter().any(|(own, slot)| own == name && slot.from.is_some())
    };
    let clips = match options.get("m_AlphaClip").or(options.get("m_AlphaTest")) {
        Some(flag) => flag != 0,
        // Master nodes clipped when the threshold was linked, and later ones also when it was above 0.
        None => inputs.iter().any(|(name, slot)| {
            let is_set = !active.is_empty() && slot.object.fields["m_Value"].as_f64() > Some(0.0);
            master.is_some() && name == "AlphaClipThreshold" && (slot.from.is_some() || is_set)
        }),
    };
    let mut used = vec!["Position", "BaseColor", "SpriteColor", "Alpha", "AlphaClipThreshold"];
    let has_emission = model == Model::Unlit && (is_hd || options.is("VFX"));
    used.extend(has_emission.then_some("Emission"));
    if model == Model::Lit {
        used.extend(["Normal", normal_block(&options), "Smoothness", "Emission", "Occlusion"]);
        if options.is_on("m_ClearCoat") {
            used.extend(["CoatMask", "CoatSmoothness"]);
        }
        used.push(if is_specular { "Specular" } else { "Metallic" });
    }
    for (name, _) in
        inputs.iter().filter(|(name, slot)| slot.from.is_some() && !used.contains(&&**name))
    {
        warn(format!(
            "the output's {name} is linked, but a material of this kind has no such input here"
        ));
    }
    if model == Model::Lit && is_specular {
        warn("the specular workflow is approximated by a metallic one".into());
    }
    if options.depth_test().is_some_and(|test| ![LESS_OR_EQUAL, ALWAYS].contains(&test)) {
        warn("its depth test is replaced by the usual one".into());
    }
    let plain = ["UniversalLit", "BuiltInLit", "HDLit", "PBRMaster", "Unlit", "VFX"];
    if let Some(kind) =
        objects.iter().take(2).next_back().filter(|_| !plain.iter().any(|kind| options.is(kind)))
    {
        let ours = if model == Model::Lit { "a lit" } else { "an unlit" };
        warn(format!("its {} becomes {ours} material on a mesh", kind.class));
    }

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
