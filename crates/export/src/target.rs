//! The kinds of export.

use serde::{Deserialize, Serialize};
use shadeloom_graph::Suggestion;
use std::str::FromStr;

macro_rules! targets {
    ($($target:ident $name:literal $extension:expr, $summary:literal;)*) => {
        /// A kind of export.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Target { $(#[doc = $summary] #[serde(rename = $name)] $target,)* }

        impl Target {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$target),*];

            /// The name on the command line.
            pub fn name(self) -> &'static str {
                match self { $(Self::$target => $name,)* }
            }

            /// What it gives, in a line.
            pub fn summary(self) -> &'static str {
                match self { $(Self::$target => $summary,)* }
            }

            /// How its one file's name ends, or nothing if it fills a folder.
            pub fn extensions(self) -> &'static [&'static str] {
                match self { $(Self::$target => const { &$extension as &Option<&str> }.as_slice(),)* }
            }
        }
    };
}

targets! {
    Wgsl "wgsl" Some("wgsl"), "A self-contained WGSL module";

    Manifest "manifest" Some("json"), "JSON that says all a host needs to draw the WGSL module";

    Function "function" Some("wgsl"), "Plain WGSL functions, to paste into a shader of your own";

    Bevy "bevy" None, "A Rust module with a Bevy material, its shaders and its textures";

    Html "html" Some("html"), "One web page that shows the material through WebGPU";

    Glsl "glsl" None, "A vertex and a fragment shader for OpenGL 4.5";

    Hlsl "hlsl" None, "HLSL for Direct3D 11 and 12";

    Msl "msl" None, "A shader for Metal";

    Spirv "spirv" Some("spv"), "A SPIR-V module for Vulkan";
}

impl Target {
    /// How its one file's name ends, or `None` if it fills a folder.
    pub fn extension(self) -> Option<&'static str> {
        self.extensions().first().copied()
    }

    /// The name for people.
    pub fn title(self) -> &'static str {
        match self {
            Self::Wgsl => "WGSL shader",
            Self::Manifest => "Manifest",
            Self::Function => "WGSL functions",
            Self::Bevy => "Bevy material",
            Self::Html => "Web page",
            Self::Glsl => "GLSL",
            Self::Hlsl => "HLSL",
            Self::Msl => "Metal",
            Self::Spirv => "SPIR-V",
        }
    }

    /// Whether [`Options::name`](crate::Options::name) makes a difference to it.
    pub fn uses_name(self) -> bool {
        self == Self::Function || self.extension().is_none()
    }

    /// Whether [`Options::groups`](crate::Options::groups) does.
    pub fn uses_groups(self) -> bool {
        matches!(self, Self::Wgsl | Self::Manifest | Self::Spirv)
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|target| target.name() == name).ok_or_else(|| {
            format!(
                "there is no target {name:?}{}",
                Suggestion::new(name, Self::ALL.iter().map(|one| one.name()))
            )
        })
    }
}
