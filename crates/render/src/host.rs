//! Fills the scene's bind group: what every shader has, and the further bindings that one declares.

use crate::pipeline::{buffer_binding, group_layout, texture_binding};
use crate::{Batch, GpuTexture, Renderer};
use shadeloom_codegen::{HostBinding, LIVE_BINDING, manifest::HostLighting};
use shadeloom_graph::Lighting;
use wgpu::{BindingResource, BindingType, BufferBindingType, TextureView, TextureViewDimension};

/// The bindings of the live values. Beside one further uniform they are bound twice, which keeps the
/// parameters from being the fourth uniform buffer: see `Interface::host_bindings`.
fn live_bindings(further: &[HostBinding]) -> std::ops::RangeInclusive<u32> {
    let uniforms = further.iter().filter(|one| HostBinding::UNIFORMS.contains(one)).count();
    LIVE_BINDING..=LIVE_BINDING + u32::from(uniforms == 1)
}

pub(crate) fn scene_layout(
    device: &wgpu::Device,
    further: &[HostBinding],
) -> wgpu::BindGroupLayout {
    let uniform = buffer_binding(BufferBindingType::Uniform);
    let storage = buffer_binding(BufferBindingType::Storage { read_only: true });
    let ty = |binding| match binding {
        HostBinding::View | HostBinding::Bounds | HostBinding::Lighting => uniform,
        HostBinding::Sampler => BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        HostBinding::Environment => texture_binding(true, TextureViewDimension::Cube),
        HostBinding::SceneDepth => texture_binding(false, TextureViewDimension::D2),
        HostBinding::SceneColor => texture_binding(true, TextureViewDimension::D2),
    };
    let live = live_bindings(further).map(|binding| (binding, uniform));
    let further = further.iter().map(|&binding| (binding as u32, ty(binding)));
    group_layout(device, further.chain(live).chain([(0, uniform), (1, storage)]))
}

#[derive(Clone)]
enum Resource {
    Buffer(wgpu::Buffer),
    Texture(TextureView),
    Sampler,
}

impl Renderer {
    pub(crate) fn scene_group(&self, batch: &Batch) -> wgpu::BindGroup {
        let Batch { pipeline, values, objects, view, clock, .. } = batch;
        let camera = view.position.extend(clock.time);
        let mut resources = vec![
            (0, self.uniform(&[view.clip_from_world.as_ref(), camera.as_ref()])),
            (1, Resource::Buffer(objects.buffer.clone())),
        ];
        let live = self.uniform(&[values.live.as_flattened()]);
        resources.extend(live_bindings(&pipeline.host_bindings).map(|at| (at, live.clone())));
        let further = pipeline.host_bindings.iter();
        resources.extend(further.map(|&binding| (binding as u32, self.resource(binding, batch))));
        let bound = resources.iter().map(|(at, resource)| match resource {
            Resource::Buffer(buffer) => (*at, buffer.as_entire_binding()),
            Resource::Texture(view) => (*at, BindingResource::TextureView(view)),
            Resource::Sampler => (*at, BindingResource::Sampler(&self.host_sampler)),
        });
        self.bind_group(&pipeline.scene_layout, bound)
    }

    fn resource(&self, binding: HostBinding, batch: &Batch) -> Resource {
        let Batch { bounds, world, view, clock, .. } = batch;
        let texture = |texture: &Option<GpuTexture>, dimension| {
            let own = texture.as_ref().map(|texture| texture.view.clone());
            Resource::Texture(own.unwrap_or_else(|| self.blank_texture(dimension)))
        };
        match binding {
            HostBinding::View => self.uniform(&[
                view.view_from_world.as_ref(),
                view.view_from_world.inverse().as_ref(),
                view.clip_from_view.as_ref(),
                view.clip_from_view.as_dmat4().inverse().as_mat4().as_ref(),
                &view.range,
                &view.size.map(|side| side as f32),
                &[clock.delta, 0.0, 0.0, 0.0],
            ]),
            HostBinding::Bounds => {
                self.uniform(&[bounds[0].extend(0.0).as_ref(), bounds[1].extend(0.0).as_ref()])
            }
            HostBinding::Lighting => self.uniform(&[lighting(&world.lighting).as_flattened()]),
            HostBinding::Sampler => Resource::Sampler,
            HostBinding::Environment => texture(&world.environment, TextureViewDimension::Cube),
            HostBinding::SceneDepth => texture(&world.scene_depth, TextureViewDimension::D2),
            HostBinding::SceneColor => texture(&world.scene_color, TextureViewDimension::D2),
        }
    }

    fn uniform(&self, parts: &[&[f32]]) -> Resource {
        Resource::Buffer(
            self.buffer(wgpu::BufferUsages::UNIFORM, bytemuck::cast_slice(&parts.concat())),
        )
    }
}

/// The members of `HostLighting`.
fn lighting(lighting: &Lighting) -> [[f32; 4]; 4] {
    let own = HostLighting::from(lighting);
    let with = |[x, y, z]: [f32; 3], w| [x, y, z, w];
    [
        with(own.light_direction, own.exposure),
        with(own.light_color, own.tone_mapping),
        with(own.fog_color, own.fog_density),
        [own.environment_turn[0], own.environment_turn[1], own.environment_strength, 0.0],
    ]
}
