//! What surrounds a material: the environment, the sky and the backdrop. Only what a shader or the
//! preview's settings ask for is made.

use crate::backdrop::Backdrop;
use crate::{Format, GpuMesh, GpuTexture, Objects, Pipeline, Renderer, Style, Values};
use glam::{Mat4, Vec3};
use shadeloom_codegen::{HostBinding, Interface};
use shadeloom_graph::{Attribute, Blend, HostFunction, HostInput, Material, Preview};
use shadeloom_media::{Mesh, mesh::Builtin};
use std::sync::OnceLock;

/// Which parts of a [`Stage`] are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    /// Whether the shader reads the environment.
    pub light: bool,
    /// Whether it reads the scene's depth or colour.
    pub scene: bool,
    /// Whether the environment is seen behind.
    pub sky: bool,
    /// Whether the backdrop is.
    pub backdrop: bool,
}

impl Needs {
    /// For a shader in `preview`. Unless that says otherwise, one that reads the scene gets the backdrop.
    pub fn new(interface: &Interface, preview: &Preview) -> Self {
        let has = |binding| interface.host_bindings().contains(&binding);
        let scene = has(HostBinding::SceneDepth) || has(HostBinding::SceneColor);
        Self {
            light: has(HostBinding::Environment),
            scene,
            sky: preview.lighting.show_environment,
            backdrop: preview.backdrop.unwrap_or(scene),
        }
    }

    /// Whether anything needs the environment, which takes time to prepare.
    pub fn environment(self) -> bool {
        self.light || self.sky || self.backdrop
    }
}

/// The surroundings, ready for a [`World`](crate::World) to draw. It may be made on any thread.
#[derive(Debug)]
pub struct Stage {
    pub(crate) needs: Needs,
    pub(crate) format: Format,
    pub(crate) environment: Option<GpuTexture>,
    /// From back to front.
    pub(crate) scenery: Vec<Scenery>,
}

#[derive(Debug)]
pub(crate) struct Scenery {
    pub(crate) pipeline: Pipeline,
    pub(crate) values: Values,
    pub(crate) mesh: GpuMesh,
    pub(crate) objects: Objects,
}

#[derive(Clone, Copy)]
enum Part {
    Sky,
    Backdrop,
}

/// For each [`Part`], a pipeline with one sample and one with four, made on first use.
pub(crate) type SceneryPipelines = [[OnceLock<Pipeline>; 2]; 2];

impl Stage {
    /// Whether it has the backdrop.
    pub fn has_backdrop(&self) -> bool {
        self.needs.backdrop
    }
}

impl Renderer {
    /// Sets the stage for a mesh with those `bounds`, to be drawn in a plain or multisampled `format`.
    pub fn stage(
        &self,
        needs: Needs,
        environment: Option<GpuTexture>,
        bounds: [Vec3; 2],
        format: Format,
    ) -> Stage {
        let sky = needs.sky.then(|| {
            self.scenery(
                Part::Sky,
                format,
                &Builtin::default().generate(),
                Mat4::IDENTITY,
                &[0.0; 4],
            )
        });
        let backdrop = needs.backdrop.then(|| {
            let Backdrop { mesh, blocks, transform } = Backdrop::around(bounds);
            self.scenery(Part::Backdrop, format, &mesh, transform, bytemuck::cast_slice(&blocks))
        });
        Stage { needs, format, environment, scenery: sky.into_iter().chain(backdrop).collect() }
    }

    fn scenery(
        &self,
        part: Part,
        format: Format,
        mesh: &Mesh,
        transform: Mat4,
        parameters: &[f32],
    ) -> Scenery {
        let interface = Interface {
            attributes: vec![Attribute::Position, Attribute::Normal, Attribute::Color],
            host_inputs: vec![HostInput::ClipFromView],
            host_functions: vec![HostFunction::Shade],
            ..Interface::default()
        };
        let link = || {
            let (code, material) = match part {
                Part::Sky => (
                    include_str!("shaders/sky.wgsl"),
                    Material { depth_write: false, depth_test: false, ..Material::default() },
                ),
                Part::Backdrop => (
                    include_str!("shaders/backdrop.wgsl"),
                    Material { blend: Blend::Alpha, ..Material::default() },
                ),
            };
            let source = wgpu::ShaderSource::Wgsl((interface.host_wgsl() + code).into());
            let module = self
                .device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
            self.link(&module, &interface, format, Style::Solid(material))
        };
        let slot = &self.scenery[part as usize][usize::from(format == Format::Multisampled)];
        Scenery {
            pipeline: slot.get_or_init(link).clone(),
            values: Values::of_numbers(parameters),
            mesh: self.mesh(mesh, &interface.attributes),
            objects: self.objects(&[transform]),
        }
    }
}
