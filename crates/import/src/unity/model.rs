//! A Shader Graph as its file has it, whichever format that is.

use serde_json::Value as Json;
use shadeloom_graph::{Point, Type};

/// One of the things that Unity saves: a node, a slot, a property, a target.
#[derive(Clone, Debug, Default)]
pub(super) struct Object {
    /// The last part of its type's name.
    pub(super) class: String,
    /// What other objects know it by.
    pub(super) id: String,
    pub(super) fields: Json,
}

impl Object {
    pub(super) fn text(&self, field: &str) -> &str {
        self.fields[field].as_str().unwrap_or_default()
    }

    /// A whole number, an enum's value or a flag.
    pub(super) fn integer(&self, field: &str) -> Option<i64> {
        let value = &self.fields[field];
        value.as_f64().map(|number| number as i64).or(value.as_bool().map(i64::from))
    }

    pub(super) fn is_on(&self, field: &str) -> bool {
        self.integer(field).is_some_and(|value| value != 0)
    }

    /// A property's name in Unity's scripts and shaders.
    pub(super) fn reference_name(&self) -> &str {
        let own = self.text("m_OverrideReferenceName");
        if own.is_empty() { self.text("m_DefaultReferenceName") } else { own }
    }

    /// Whether a subgraph's property belongs to the material, and is not an input.
    pub(super) fn is_promoted(&self) -> bool {
        !self.text("promotedFromAssetID").is_empty()
    }

    pub(super) fn guid(&self) -> &str {
        self.fields["m_Guid"]["m_GuidSerialized"].as_str().unwrap_or_default()
    }
}

/// An output: the place of its node, and the slot's id.
pub(super) type Output = (usize, i64);

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub(super) object: Object,
    pub(super) id: i64,
    pub(super) is_output: bool,
    /// What is linked to it.
    pub(super) from: Option<Output>,
}

/// What a slot or a property carries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Plain(Type),
    /// Typed in as sRGB, unless it is an HDR one.
    Color(Type),
    /// Unlinked, it reads what this function of the recipes gives for this field.
    Bound(Type, &'static str, &'static str),
    /// As wide as the node.
    Dynamic,
    /// A matrix with this many rows, or else as many as the node has.
    Matrix(Option<usize>),
    Texture(Type),
    Sampler,
    Gradient,
    /// Whether a subgraph's caller linked an input.
    Connection,
    /// Something that only Unity has.
    Foreign,
}

impl Kind {
    /// By the class of a slot or a property.
    pub(super) fn of(class: &str) -> Self {
        let stem = class.trim_end_matches("ShaderProperty").trim_end_matches("MaterialSlot");
        match stem.trim_end_matches("Slot").trim_end_matches("Input") {
            "Boolean" => Self::Plain(Type::Bool),
            "Vector1" | "Float" | "Slider" | "Integer" => Self::Plain(Type::Float),
            "Vector2" => Self::Plain(Type::Vec2),
            "Vector3" => Self::Plain(Type::Vec3),
            "Vector4" => Self::Plain(Type::Vec4),
            "ColorRGB" => Self::Color(Type::Vec3),
            "Color" | "ColorRGBA" => Self::Color(Type::Vec4),
            "UV" => Self::Bound(Type::Vec2, "mesh_uv", "m_Channel"),
            "ScreenPosition" => Self::Bound(Type::Vec2, "mesh_screen", "m_ScreenSpaceType"),
            "Position" => Self::Bound(Type::Vec3, "mesh_position", "m_Space"),
            "Normal" => Self::Bound(Type::Vec3, "mesh_normal", "m_Space"),
            "Tangent" => Self::Bound(Type::Vec3, "mesh_tangent", "m_Space"),
            "Bitangent" => Self::Bound(Type::Vec3, "mesh_bitangent", "m_Space"),
            "ViewDirection" => Self::Bound(Type::Vec3, "mesh_view", "m_Space"),
            "VertexColor" => Self::Bound(Type::Vec4, "mesh_color", ""),
            "DynamicVector" | "DynamicValue" => Self::Dynamic,
            "DynamicMatrix" => Self::Matrix(None),
            "Matrix2" => Self::Matrix(Some(2)),
            "Matrix3" => Self::Matrix(Some(3)),
            "Matrix4" => Self::Matrix(Some(4)),
            "Texture" | "Texture2D" => Self::Texture(Type::Texture),
            "Texture2DArray" => Self::Texture(Type::TextureArray),
            "Texture3D" => Self::Texture(Type::Texture3d),
            "Cubemap" => Self::Texture(Type::TextureCube),
            "SamplerState" => Self::Sampler,
            "Gradient" => Self::Gradient,
            "PropertyConnectionState" => Self::Connection,
            _ => Self::Foreign,
        }
    }

    /// The type of its wires, if it has them and that is fixed.
    pub(super) fn ty(self) -> Option<Type> {
        match self {
            Self::Plain(ty) | Self::Color(ty) | Self::Bound(ty, ..) | Self::Texture(ty) => Some(ty),
            Self::Matrix(_) => Some(Type::Mat4),
            _ => None,
        }
    }
}

impl Slot {
    pub(super) fn kind(&self) -> Kind {
        let value = &self.object.fields["m_Value"];
        // Unity keeps adding slots that differ only in their controls, such as a slider or an enum.
        match Kind::of(&self.object.class) {
            Kind::Foreign if value.is_number() || value["y"].is_number() => {
                let axes = ["x", "y", "z", "w"].iter().filter(|axis| value[axis].is_number());
                Kind::Plain(Type::with_width(axes.count().max(1)))
            }
            kind => kind,
        }
    }

    pub(super) fn name(&self) -> &str {
        self.object.text("m_DisplayName")
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub(super) object: Object,
    pub(super) slots: Vec<Slot>,
    /// The id of its group.
    pub(super) group: String,
}

impl Node {
    pub(super) fn class(&self) -> &str {
        &self.object.class
    }

    /// What Unity shows it as.
    pub(super) fn title(&self) -> &str {
        let name = self.object.text("m_Name");
        if name.is_empty() { self.class() } else { name }
    }

    pub(super) fn at(&self) -> Point {
        point(&self.object.fields["m_DrawState"]["m_Position"], ["x", "y"])
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = &Slot> + Clone {
        self.slots.iter().filter(|slot| !slot.is_output)
    }

    pub(super) fn outputs(&self) -> impl Iterator<Item = &Slot> + Clone {
        self.slots.iter().filter(|slot| slot.is_output)
    }

    /// The id of the property, keyword or dropdown that it reads.
    pub(super) fn subject(&self) -> &str {
        let stem = self.class().trim_end_matches("Node");
        let current = self.object.fields[format!("m_{stem}")]["m_Id"].as_str();
        current.unwrap_or(self.object.text(&format!("m_{stem}GuidSerialized")))
    }
}

pub(super) fn point(object: &Json, fields: [&str; 2]) -> Point {
    fields.map(|field| object[field].as_f64().unwrap_or(0.0) as f32)
}

/// The id of the group that a node or a note is in, or else nothing.
pub(super) fn group_of(object: &Object) -> String {
    object.fields["m_Group"]["m_Id"].as_str().unwrap_or(object.text("m_GroupGuidSerialized")).into()
}

/// A render pipeline's settings, followed by those of its sub-target and its further data.
pub(super) type Target = Vec<Object>;

#[derive(Debug, Default)]
pub(super) struct ShaderGraph {
    /// The graph's own fields.
    pub(super) root: Object,
    /// In the order that Unity shows.
    pub(super) properties: Vec<Object>,
    pub(super) keywords: Vec<Object>,
    pub(super) dropdowns: Vec<Object>,
    pub(super) nodes: Vec<Node>,
    pub(super) groups: Vec<Object>,
    pub(super) notes: Vec<Object>,
    pub(super) targets: Vec<Target>,
    /// Whether the file has NaN or an infinity, which were read as numbers that a shader can hold.
    pub(super) had_non_finite: bool,
}

impl ShaderGraph {
    /// What may have been misread in the file as a whole.
    pub(super) fn doubts(&self) -> impl Iterator<Item = &'static str> {
        /// The highest versions in Unity 6.
        const NEWEST_GRAPH: i64 = 3;
        const NEWEST_NODE: i64 = 2;
        let is_newer = |object: &Object, newest| object.integer("m_SGVersion") > Some(newest);
        let is_unknown = is_newer(&self.root, NEWEST_GRAPH)
            || self.nodes.iter().any(|node| is_newer(&node.object, NEWEST_NODE));
        let doubts = [
            (
                is_unknown,
                "it is from a newer Shader Graph than this program knows, so nodes may have changed their meaning",
            ),
            (
                self.had_non_finite,
                "it has numbers that are not finite; an infinity becomes 3e38, and NaN becomes 0",
            ),
        ];
        doubts.into_iter().filter_map(|(holds, doubt)| holds.then_some(doubt))
    }

    /// The places of the nodes, each after those that it reads, or else one that is in a cycle.
    pub(super) fn order(&self) -> Result<Vec<usize>, &Node> {
        let sources =
            |place: usize| self.nodes[place].slots.iter().filter_map(|slot| Some(slot.from?.0));
        let mut readers = vec![0usize; self.nodes.len()];
        (0..self.nodes.len()).flat_map(sources).for_each(|from| readers[from] += 1);
        let mut order: Vec<usize> =
            (0..self.nodes.len()).filter(|&place| readers[place] == 0).collect();
        let mut done = 0;
        while let Some(&place) = order.get(done) {
            for from in sources(place) {
                readers[from] -= 1;
                order.extend((readers[from] == 0).then_some(from));
            }
            done += 1;
        }
        order.reverse();
        readers
            .iter()
            .rposition(|&count| count > 0)
            .map_or(Ok(order), |place| Err(&self.nodes[place]))
    }
}
