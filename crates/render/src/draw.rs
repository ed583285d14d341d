//! Draws batches into a target.

use crate::pipeline::{buffer_binding, group_layout};
use crate::{GpuMesh, GpuTexture, Objects, Pipeline, Renderer, Style, Target, View};
use shadeloom_codegen::{Interface, LIVE_BINDING, MATERIAL_GROUP, MAX_LIVE_VALUES, SCENE_GROUP};
use shadeloom_graph::{Graph, Library};
use wgpu::{BindingResource, BufferBindingType, BufferUsages};

/// What a material's bindings hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Values {
    parameters: Vec<f32>,
    live: [[f32; 4]; MAX_LIVE_VALUES],
    textures: Vec<GpuTexture>,
}

impl Values {
    /// `graph`'s values, with a texture for each of the interface's.
    pub fn new(
        interface: &Interface,
        graph: &Graph,
        library: &Library,
        textures: Vec<GpuTexture>,
    ) -> Self {
        let mut values =
            Self { parameters: Vec::new(), live: [[0.0; 4]; MAX_LIVE_VALUES], textures };
        values.update(interface, graph, library);
        values
    }

    /// Takes the numbers from a later state of the graph. Any that it no longer has stay as they are.
    pub fn update(&mut self, interface: &Interface, graph: &Graph, _: &Library) {
        interface.update_uniform_data(graph, &mut self.parameters);
        interface.update_live_data(graph, &mut self.live);
    }
}

/// One mesh with one material.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// The material's code.
    pub pipeline: &'a Pipeline,
    /// The material's values.
    pub values: &'a Values,
    /// The mesh, with the pipeline's attributes.
    pub mesh: &'a GpuMesh,
    /// Its instances.
    pub objects: &'a Objects,
    /// The camera.
    pub view: View,
    /// Seconds.
    pub time: f32,
    /// For an inspector, the parts of the target to fill. Otherwise all instances fill all of it,
    /// in one draw call.
    pub cells: Option<&'a [Cell]>,
}

/// A square of a target that shows one of an inspector's values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// The top left pixel.
    pub at: [u32; 2],
    /// The length of a side.
    pub side: u32,
    /// The instance that selects the value.
    pub instance: u32,
}

pub(crate) fn scene_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let uniform = buffer_binding(BufferBindingType::Uniform);
    let storage = buffer_binding(BufferBindingType::Storage { read_only: true });
    group_layout(device, [(0, uniform), (1, storage), (LIVE_BINDING, uniform)])
}

impl Renderer {
    /// Clears `target` to `background` and draws `batches` into it.
    pub fn draw(&self, target: &Target, background: [f32; 4], batches: &[Batch]) {
        let [r, g, b, a] = background.map(f64::from);
        let store =
            if target.samples.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let commands = self.encode(|encoder| {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: target.samples.as_ref().unwrap_or(&target.color),
                    depth_slice: None,
                    resolve_target: target.samples.as_ref().map(|_| &target.color),
                    ops: wgpu::Operations {
                        load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                        store,
                    },
                })],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &target.depth,
                    depth_ops: Some(wgpu::Operations {
                        load: wgpu::LoadOp::Clear(0.0),
                        store: wgpu::StoreOp::Discard,
                    }),
                    stencil_ops: None,
                }),
                ..Default::default()
            });
            batches.iter().for_each(|batch| self.record(&mut pass, batch));
        });
        let textures = batches.iter().flat_map(|batch| &batch.values.textures);
        self.queue.submit(textures.filter_map(GpuTexture::take_mip_commands).chain([commands]));
    }

    fn record(&self, pass: &mut wgpu::RenderPass, batch: &Batch) {
        let Batch { pipeline, values, mesh, objects, view, time, cells } = *batch;
        let indices =
            if pipeline.style == Style::Wire { mesh.edges(self) } else { &mesh.triangles };
        if indices.size() == 0 {
            return;
        }
        let uniform =
            |numbers: &[f32]| self.buffer(BufferUsages::UNIFORM, bytemuck::cast_slice(numbers));
        let scene = uniform(
            &[&view.clip_from_world.to_cols_array()[..], &view.position.extend(time).to_array()]
                .concat(),
        );
        let (live, parameters) = (uniform(values.live.as_flattened()), uniform(&values.parameters));
        let buffers = [(0, &scene), (1, &objects.buffer), (LIVE_BINDING, &live)];
        let scene_group = self.bind_group(
            &self.scene_layout,
            buffers.map(|(at, buffer)| (at, buffer.as_entire_binding())),
        );
        let textures = values.textures.iter().enumerate().flat_map(|(place, texture)| {
            let (view, sampler) = Interface::texture_bindings(place);
            [
                (view, BindingResource::TextureView(&texture.view)),
                (sampler, BindingResource::Sampler(&texture.sampler)),
            ]
        });
        let material_group = self.bind_group(
            &pipeline.material_layout,
            textures.chain([(0, parameters.as_entire_binding())]),
        );

        pass.set_pipeline(&pipeline.raw);
        pass.set_bind_group(SCENE_GROUP, &scene_group, &[]);
        pass.set_bind_group(MATERIAL_GROUP, &material_group, &[]);
        pass.set_vertex_buffer(0, mesh.vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        let all = 0..(indices.size() / size_of::<u32>() as u64) as u32;
        let Some(cells) = cells else { return pass.draw_indexed(all, 0, 0..objects.count) };
        for &Cell { at: [x, y], side, instance } in cells {
            pass.set_viewport(x as f32, y as f32, side as f32, side as f32, 0.0, 1.0);
            pass.set_scissor_rect(x, y, side, side);
            pass.draw_indexed(all.clone(), 0, instance..instance + 1);
        }
    }

    pub(crate) fn bind_group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = resources
            .into_iter()
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }
}
