//! The plain WebGPU host's side of the host's values and functions. A shader declares only the
//! bindings and functions that it needs.

use super::put;
use crate::Interface;
use shadeloom_graph::{HostFunction, HostInput};

/// A binding of the scene's group that not every shader has. Its value is its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HostBinding {
    /// A uniform with the camera's matrices, the screen's size and the frame's length.
    View = 3,
    /// A uniform with the sun, the fog and the tone mapping.
    Lighting = 4,
    /// A uniform with the mesh's box.
    Bounds = 5,
    /// A sampler that filters and clamps.
    Sampler = 6,
    /// A cube map of the environment.
    Environment = 7,
    /// The opaque scene's depth buffer.
    SceneDepth = 8,
    /// The opaque scene's colour.
    SceneColor = 9,
}

const VIEW: &str = "\
struct HostView {
    view_from_world: mat4x4f,
    world_from_view: mat4x4f,
    clip_from_view: mat4x4f,
    view_from_clip: mat4x4f,
    camera_range: vec2f,
    screen_size: vec2f,
    delta_time: f32,
}

";

const BOUNDS: &str = "\
struct HostBounds {
    bounds_min: vec3f,
    bounds_max: vec3f,
}

";

const LIGHTING: &str = "\
struct HostLighting {
    light_direction: vec3f,
    exposure: f32,
    light_color: vec3f,
    tone_mapping: f32,
    fog_color: vec3f,
    fog_density: f32,
    environment_turn: vec2f,
    environment_strength: f32,
}

";

impl HostBinding {
    /// Those that are uniform buffers.
    pub const UNIFORMS: [Self; 3] = [Self::View, Self::Lighting, Self::Bounds];

    /// Whether it counts toward [`MAX_TEXTURES`](crate::MAX_TEXTURES).
    pub fn is_texture(self) -> bool {
        self >= Self::Environment
    }

    /// The uniform that has a member named after `input`, unless every shader has the value.
    pub(super) fn holding(input: HostInput) -> Option<Self> {
        use HostInput::*;
        match input {
            ViewFromWorld | WorldFromView | ClipFromView | ViewFromClip | CameraRange
            | ScreenSize | DeltaTime => Some(Self::View),
            BoundsMin | BoundsMax => Some(Self::Bounds),
            LightDirection | LightColor => Some(Self::Lighting),
            Time | CameraPosition | WorldFromObject | ObjectFromWorld | InstanceIndex
            | VertexIndex | FrontFacing => None,
        }
    }

    /// Its variable's name and type, and the declaration of that type if it is a struct.
    pub(super) fn variable(self) -> (&'static str, &'static str, Option<&'static str>) {
        match self {
            Self::View => ("host_view", "HostView", Some(VIEW)),
            Self::Bounds => ("host_bounds", "HostBounds", Some(BOUNDS)),
            Self::Lighting => ("host_lighting", "HostLighting", Some(LIGHTING)),
            Self::Sampler => ("host_sampler", "sampler", None),
            Self::Environment => ("host_environment", "texture_cube<f32>", None),
            Self::SceneDepth => ("host_depth_image", "texture_2d<f32>", None),
            Self::SceneColor => ("host_color_image", "texture_2d<f32>", None),
        }
    }
}

/// A function's code, the bindings that it reads, and all the others that it leads to.
fn definition(
    function: HostFunction,
) -> (&'static str, &'static [HostBinding], &'static [HostFunction]) {
    use HostBinding as B;
    use HostFunction::*;
    match function {
        SceneDepth => (include_str!("scene_depth.wgsl"), &[B::View, B::SceneDepth], &[]),
        SceneColor => (include_str!("scene_color.wgsl"), &[B::Sampler, B::SceneColor], &[]),
        Reflection => {
            (include_str!("reflection.wgsl"), &[B::Lighting, B::Sampler, B::Environment], &[])
        }
        Ambient => (include_str!("ambient.wgsl"), &[], &[Reflection]),
        Fog => (include_str!("fog.wgsl"), &[B::Lighting], &[]),
        Shade => (include_str!("shade.wgsl"), &[B::Lighting], &[Reflection, Ambient, Fog]),
        ShadeLayers => (
            concat!(include_str!("layers.wgsl"), include_str!("shade_layers.wgsl")),
            &[B::Lighting],
            &[Reflection, Ambient, Fog, Shade],
        ),
    }
}

pub(super) fn code(function: HostFunction) -> &'static str {
    definition(function).0
}

/// The functions that the body calls, and those that they call.
pub(super) fn reached(interface: &Interface) -> impl Iterator<Item = HostFunction> {
    HostFunction::ALL.iter().copied().filter(|function| {
        let leads_here =
            |called: &HostFunction| called == function || definition(*called).2.contains(function);
        interface.host_functions.iter().any(leads_here)
    })
}

impl Interface {
    /// The further bindings that the shader declares, in order.
    pub fn host_bindings(&self) -> Vec<HostBinding> {
        let for_inputs = self.host_inputs.iter().filter_map(|&input| HostBinding::holding(input));
        let for_functions = reached(self).flat_map(|function| definition(function).1).copied();
        let mut bindings: Vec<_> = for_inputs.chain(for_functions).collect();
        // Mesa 22's software driver crashes on an `if` that reads a pipeline's fourth uniform buffer.
        // This gives that place to the bounds rather than to the parameters.
        if HostBinding::UNIFORMS.iter().filter(|one| bindings.contains(one)).count() > 1 {
            bindings.extend(HostBinding::UNIFORMS);
        }
        bindings.sort();
        bindings.dedup();
        bindings
    }
}

pub(super) fn structs(text: &mut String, bindings: &[HostBinding]) {
    text.extend(bindings.iter().filter_map(|binding| binding.variable().2));
}

pub(super) fn variables(text: &mut String, group: u32, bindings: &[HostBinding]) {
    for &binding in bindings {
        let (name, ty, declaration) = binding.variable();
        let space = if declaration.is_some() { "<uniform>" } else { "" };
        put!(text, "@group({group}) @binding({}) var{space} {name}: {ty};\n", binding as u32);
    }
}

pub(super) fn functions(text: &mut String, interface: &Interface) {
    reached(interface).for_each(|function| text.extend(["\n", definition(function).0]));
}
