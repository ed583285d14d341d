//! Clamps and sRGB-encodes a target, for the screen and for files alike.

use crate::target::DISPLAY_FORMAT;
use crate::{Renderer, Target};

/// How a target becomes a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// With its alpha.
    Transparent = 0,
    /// Without its alpha.
    Opaque = 1,
    /// Without its alpha, and magenta where a number is not finite.
    Inspected = 2,
}

#[derive(Clone)]
pub(crate) struct Display {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
}

impl Display {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let layout =
            crate::pipeline::group_layout(device, [(0, crate::pipeline::texture_binding(false))]);
        let module = device.create_shader_module(wgpu::include_wgsl!("shaders/display.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("display"),
            layout: Some(&crate::pipeline::layout(device, &[Some(&layout)])),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(DISPLAY_FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { layout, pipeline }
    }
}

impl Renderer {
    /// Fills [`Target::picture`] from what was drawn.
    pub fn display(&self, target: &Target, look: Look) {
        let group = self.bind_group(
            &self.display.layout,
            [(0, wgpu::BindingResource::TextureView(&target.color))],
        );
        self.submit(|encoder| {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: target.picture(self),
                    depth_slice: None,
                    resolve_target: None,
                    ops: Default::default(),
                })],
                ..Default::default()
            });
            pass.set_pipeline(&self.display.pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.draw(0..3, look as u32..look as u32 + 1);
        });
    }
}
