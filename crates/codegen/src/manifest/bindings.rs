//! The bind groups. Names, types, sizes and offsets are read from naga's module, so they are the shader's own.

use crate::{HostBinding, Interface};
use naga::{AddressSpace, ImageDimension, Module, TypeInner};
use serde::{Deserialize, Serialize};
use shadeloom_graph::{Filter, Sampler, Wrap};

/// `GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT`
const BOTH_STAGES: u32 = 3;

/// A `GPUBindGroupLayoutDescriptor`, with its number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BindGroup {
    /// Its `@group`.
    pub group: u32,
    /// Whose it is.
    pub role: GroupRole,
    /// What the shader declares in it, by rising binding.
    pub entries: Vec<Entry>,
}

/// Whose a bind group is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GroupRole {
    /// The camera, the objects and the light.
    Scene,
    /// The parameters and the textures.
    Material,
}

/// A `GPUBindGroupLayoutEntry`, with what belongs in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Its `@binding`.
    pub binding: u32,
    /// What it is for.
    pub role: Role,
    /// Its variable in the shader.
    pub name: String,
    /// Both stages, as `GPUShaderStageFlags`, so that the layout does not depend on which reads it.
    pub visibility: u32,
    /// What kind of thing it is.
    #[serde(flatten)]
    pub resource: Resource,
}

/// What a binding is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// The camera and the time.
    Scene,
    /// An array with each instance's matrices.
    Objects,
    /// [`HostBinding::View`]
    View,
    /// [`HostBinding::Bounds`]
    Bounds,
    /// [`HostBinding::Lighting`]
    Lighting,
    /// [`HostBinding::Environment`]
    Environment,
    /// [`HostBinding::SceneDepth`]
    SceneDepth,
    /// [`HostBinding::SceneColor`]
    SceneColor,
    /// The values of [`Manifest::parameters`](super::Manifest::parameters).
    Parameters,
    /// One of [`Manifest::textures`](super::Manifest::textures).
    Texture,
    /// A sampler: a texture's, a Sampler State's or the scene's.
    Sampler,
}

/// The layout of a binding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Resource {
    /// A `GPUBufferBindingLayout`, with its struct.
    Buffer {
        /// How it is bound.
        r#type: BufferType,
        /// The size of the struct in bytes. For an array of them, it is also the stride.
        min_binding_size: u32,
        /// The struct's members.
        members: Vec<Member>,
    },
    /// A `GPUTextureBindingLayout`.
    Texture {
        /// Whether it is filtered.
        sample_type: SampleType,
        /// Its shape.
        view_dimension: ViewDimension,
    },
    /// A `GPUSamplerBindingLayout` of the default type, `filtering`, that is also the sampler's
    /// `GPUSamplerDescriptor`.
    Sampler(SamplerDescriptor),
}

/// A member of a buffer's struct.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// Its name in the shader.
    pub name: String,
    /// Its type as WGSL spells it: `f32`, `vec2f`, `vec3f`, `vec4f` or `mat4x4f`.
    pub r#type: String,
    /// Its offset in bytes.
    pub offset: u32,
}

/// A `GPUBufferBindingType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names are WebGPU's")]
pub enum BufferType {
    Uniform,
    ReadOnlyStorage,
}

/// A `GPUTextureSampleType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names are WebGPU's")]
pub enum SampleType {
    Float,
    UnfilterableFloat,
}

/// A `GPUTextureViewDimension`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names are WebGPU's")]
pub enum ViewDimension {
    #[serde(rename = "2d")]
    D2,
    #[serde(rename = "2d-array")]
    D2Array,
    #[serde(rename = "3d")]
    D3,
    #[serde(rename = "cube")]
    Cube,
}

/// A `GPUSamplerDescriptor`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs, reason = "the names are WebGPU's")]
pub struct SamplerDescriptor {
    pub address_mode_u: AddressMode,
    pub address_mode_v: AddressMode,
    pub address_mode_w: AddressMode,
    pub mag_filter: FilterMode,
    pub min_filter: FilterMode,
    pub mipmap_filter: FilterMode,
    pub max_anisotropy: u8,
}

/// A `GPUAddressMode`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names are WebGPU's")]
pub enum AddressMode {
    ClampToEdge,
    Repeat,
    MirrorRepeat,
}

/// A `GPUFilterMode` or a `GPUMipmapFilterMode`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names are WebGPU's")]
pub enum FilterMode {
    Nearest,
    Linear,
}

impl From<Sampler> for SamplerDescriptor {
    fn from(Sampler { filter, wrap, anisotropy }: Sampler) -> Self {
        use FilterMode::{Linear, Nearest};
        let address_mode = match wrap {
            Wrap::Repeat => AddressMode::Repeat,
            Wrap::Clamp => AddressMode::ClampToEdge,
            Wrap::Mirror => AddressMode::MirrorRepeat,
        };
        // WebGPU allows anisotropy only where everything is filtered.
        let (within_level, mipmap_filter, max_anisotropy) = match filter {
            Filter::Linear => (Linear, Linear, anisotropy.max(1)),
            Filter::Bilinear => (Linear, Nearest, 1),
            Filter::Nearest => (Nearest, Nearest, 1),
        };
        Self {
            address_mode_u: address_mode,
            address_mode_v: address_mode,
            address_mode_w: address_mode,
            mag_filter: within_level,
            min_filter: within_level,
            mipmap_filter,
            max_anisotropy,
        }
    }
}

/// What naga cannot know of a binding.
#[derive(Clone, Copy)]
enum Meaning {
    Holds(Role),
    Samples(Sampler),
}

pub(super) fn groups(interface: &Interface, module: &Module) -> [BindGroup; 2] {
    use Meaning::{Holds, Samples};
    let mut scene = vec![(0, Holds(Role::Scene)), (1, Holds(Role::Objects))];
    scene.extend(interface.host_bindings().into_iter().map(|binding| {
        let meaning = match binding {
            HostBinding::View => Holds(Role::View),
            HostBinding::Bounds => Holds(Role::Bounds),
            HostBinding::Lighting => Holds(Role::Lighting),
            HostBinding::Sampler => Samples(Sampler { wrap: Wrap::Clamp, ..Sampler::default() }),
            HostBinding::Environment => Holds(Role::Environment),
            HostBinding::SceneDepth => Holds(Role::SceneDepth),
            HostBinding::SceneColor => Holds(Role::SceneColor),
        };
        (binding as u32, meaning)
    }));

    let mut material = Vec::new();
    material.extend((!interface.uniforms.is_empty()).then_some((0, Holds(Role::Parameters))));
    for (place, slot) in interface.textures.iter().enumerate() {
        let (view, sampler) = Interface::texture_bindings(place);
        material.extend([(view, Holds(Role::Texture)), (sampler, Samples(slot.texture.sampler()))]);
    }
    for (place, &sampler) in interface.samplers.iter().enumerate() {
        material.push((Interface::sampler_binding(place), Samples(sampler)));
    }

    let group = |role, group, meanings: Vec<_>| {
        let entries = meanings.into_iter().map(|(binding, meaning)| {
            entry(module, naga::ResourceBinding { group, binding }, meaning)
        });
        BindGroup { group, role, entries: entries.collect() }
    };
    [
        group(GroupRole::Scene, interface.groups.scene(), scene),
        group(GroupRole::Material, interface.groups.material(), material),
    ]
}

fn entry(module: &Module, at: naga::ResourceBinding, meaning: Meaning) -> Entry {
    let mut variables = module.global_variables.iter().map(|(_, variable)| variable);
    let variable = variables.find(|one| one.binding == Some(at)).expect("the wrapper declares it");
    let (role, resource) = match (meaning, &module.types[variable.ty].inner) {
        (Meaning::Samples(sampler), _) => (Role::Sampler, Resource::Sampler(sampler.into())),
        (Meaning::Holds(role), &TypeInner::Image { dim, arrayed, .. }) => {
            let view_dimension = match dim {
                ImageDimension::Cube => ViewDimension::Cube,
                ImageDimension::D3 => ViewDimension::D3,
                _ if arrayed => ViewDimension::D2Array,
                _ => ViewDimension::D2,
            };
            let sample_type = match role {
                Role::SceneDepth => SampleType::UnfilterableFloat,
                _ => SampleType::Float,
            };
            (role, Resource::Texture { sample_type, view_dimension })
        }
        (Meaning::Holds(role), ty) => (role, buffer(module, variable.space, ty)),
    };
    let name = variable.name.clone().unwrap_or_default();
    Entry { binding: at.binding, role, name, visibility: BOTH_STAGES, resource }
}

fn buffer(module: &Module, space: AddressSpace, ty: &TypeInner) -> Resource {
    let describe = |member: &naga::StructMember| Member {
        name: member.name.clone().unwrap_or_default(),
        r#type: match module.types[member.ty].inner {
            TypeInner::Vector { size, .. } => format!("vec{}f", size as u8),
            TypeInner::Matrix { columns, rows, .. } => {
                format!("mat{}x{}f", columns as u8, rows as u8)
            }
            _ => "f32".into(),
        },
        offset: member.offset,
    };
    match ty {
        TypeInner::Array { base, .. } => buffer(module, space, &module.types[*base].inner),
        TypeInner::Struct { members, span } => Resource::Buffer {
            r#type: match space {
                AddressSpace::Uniform => BufferType::Uniform,
                _ => BufferType::ReadOnlyStorage,
            },
            min_binding_size: *span,
            members: members.iter().map(describe).collect(),
        },
        _ => unreachable!("every buffer holds a struct, or an array of them"),
    }
}
