//! What a shader gets from outside the graph: the mesh, the host's values, and its stages.

use crate::Type;

/// A shader stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Runs once for each vertex.
    Vertex,
    /// Runs once for each pixel.
    Pixel,
}

/// A set of stages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stages(u8);

impl Stages {
    /// Whether the set holds `stage`.
    #[inline]
    pub fn contains(self, stage: Stage) -> bool {
        self.0 & Self::from(stage).0 != 0
    }

    /// Whether the set holds no stage.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl From<Stage> for Stages {
    #[inline]
    fn from(stage: Stage) -> Self {
        Self(1 << stage as u8)
    }
}

impl std::ops::BitOrAssign for Stages {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

macro_rules! named_inputs {
    ($(#[$doc:meta])* $name:ident { $($(#[$case_doc:meta])* $case:ident = $text:literal: $ty:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name { $($(#[$case_doc])* $case,)* }

        impl $name {
            /// All of them, in order.
            pub const ALL: &[Self] = &[$(Self::$case),*];

            /// The name used in node files and in generated WGSL.
            pub fn name(self) -> &'static str {
                match self { $(Self::$case => $text,)* }
            }

            /// The type of the value.
            pub fn ty(self) -> Type {
                match self { $(Self::$case => Type::$ty,)* }
            }
        }
    };
}

named_inputs! {
    /// A vertex attribute.
    Attribute {
        /// The position in object space.
        Position = "position": Vec3,
        /// The normal in object space.
        Normal = "normal": Vec3,
        /// The linear vertex colour.
        Color = "color": Vec4,
        /// The first UV set.
        Uv0 = "uv0": Vec2,
        /// The second UV set.
        Uv1 = "uv1": Vec2,
        /// The third UV set.
        Uv2 = "uv2": Vec2,
        /// The fourth UV set.
        Uv3 = "uv3": Vec2,
        /// The mean of the triangle's three corners, in object space.
        TriangleCenter = "triangle_center": Vec3,
        /// The triangle's unit normal, in object space.
        FaceNormal = "face_normal": Vec3,
        /// The triangle's place in the mesh, from 0.
        TriangleIndex = "triangle_index": Float,
    }
}

impl Attribute {
    /// The attribute's `@location`, which is the same in every shader.
    pub fn location(self) -> u32 {
        self as u32
    }

    /// Whether the value belongs to a triangle, so that triangles cannot share vertices.
    pub fn is_per_triangle(self) -> bool {
        self >= Self::TriangleCenter
    }
}

named_inputs! {
    /// A value that the program drawing the material supplies.
    HostInput {
        /// Seconds.
        Time = "time": Float,
        /// The camera's position in world space.
        CameraPosition = "camera_position": Vec3,
        /// The object's transform.
        WorldFromObject = "world_from_object": Mat4,
        /// The inverse of the object's transform.
        ObjectFromWorld = "object_from_world": Mat4,
        /// Which copy of the object is being drawn, from 0.
        InstanceIndex = "instance_index": Float,
    }
}

/// A value that a node can read without a wire, as `mesh.NAME` or `host.NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ambient {
    /// A vertex attribute, interpolated when it is read in the pixel stage.
    Mesh(Attribute),
    /// The position that the output node receives. Only the pixel stage has it.
    DisplacedPosition,
    /// A value from the host.
    Host(HostInput),
}

impl Ambient {
    pub(crate) fn parse(scope: &str, name: &str) -> Option<Self> {
        let mesh = Attribute::ALL.iter().map(|&attribute| Self::Mesh(attribute));
        let host = HostInput::ALL.iter().map(|&input| Self::Host(input));
        match scope {
            "mesh" => mesh.chain([Self::DisplacedPosition]).find(|one| one.name() == name),
            "host" => host.into_iter().find(|one| one.name() == name),
            _ => None,
        }
    }

    /// The name after `mesh.` or `host.`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mesh(attribute) => attribute.name(),
            Self::DisplacedPosition => "displaced_position",
            Self::Host(input) => input.name(),
        }
    }

    /// The type of the value.
    pub fn ty(self) -> Type {
        match self {
            Self::Mesh(attribute) => attribute.ty(),
            Self::DisplacedPosition => Type::Vec3,
            Self::Host(input) => input.ty(),
        }
    }
}
