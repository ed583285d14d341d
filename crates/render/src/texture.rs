//! Textures on the GPU, with their mip levels and samplers.

use crate::{Renderer, filter};
use shadeloom_graph::{ColorSpace, Filter, Texture, Wrap};
use shadeloom_media::image::{Image, Texels};
use std::sync::{Arc, Mutex, OnceLock};
use wgpu::{TextureFormat, TextureUsages};

const FORMATS: [TextureFormat; 3] =
    [TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba8Unorm, TextureFormat::Rgba16Float];

/// A pipeline for each of [`FORMATS`] that halves an image, made on first use.
pub(crate) type Mipmapper = [OnceLock<filter::Filter>; FORMATS.len()];

/// An image with its sampler.
#[derive(Clone, Debug)]
pub struct GpuTexture {
    pub(crate) view: wgpu::TextureView,
    pub(crate) sampler: wgpu::Sampler,
    /// The commands that fill its mip levels, until the first draw takes them.
    mip_commands: Arc<Mutex<Option<wgpu::CommandBuffer>>>,
}

impl PartialEq for GpuTexture {
    fn eq(&self, other: &Self) -> bool {
        self.view == other.view
    }
}

impl GpuTexture {
    pub(crate) fn take_mip_commands(&self) -> Option<wgpu::CommandBuffer> {
        self.mip_commands.lock().ok()?.take()
    }
}

impl Renderer {
    /// Uploads `image`, to be read as `settings` say. Mip levels are averaged in linear light.
    pub fn texture(&self, image: &Image, settings: &Texture) -> GpuTexture {
        let (kind, bytes): (usize, &[u8]) = match &image.texels {
            Texels::Bytes(bytes) if settings.color_space == ColorSpace::Srgb => (0, bytes),
            Texels::Bytes(bytes) => (1, bytes),
            Texels::Linear(halves) => (2, bytemuck::cast_slice(halves)),
        };
        let levels = image.size[0].max(image.size[1]).ilog2() + 1;
        let usage = TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_DST
            | TextureUsages::RENDER_ATTACHMENT;
        let texture = self.texture_2d(image.size, FORMATS[kind], usage, (1, levels));
        let bytes_per_row = Some(bytes.len() as u32 / image.size[1]);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        self.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());

        let level = |base_mip_level| {
            let mip_level_count = Some(1);
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count,
                ..Default::default()
            })
        };
        let new_filter = || filter::Filter::new(&self.device, "halve", FORMATS[kind]);
        let commands = self.encode(|encoder| {
            for smaller in 1..levels {
                let halve = self.mipmapper[kind].get_or_init(new_filter);
                halve.run(self, encoder, [&level(smaller - 1), &level(smaller)], 0);
            }
        });
        GpuTexture {
            view: texture.create_view(&Default::default()),
            sampler: self.sampler(settings),
            mip_commands: Arc::new(Mutex::new(Some(commands))),
        }
    }

    fn sampler(&self, settings: &Texture) -> wgpu::Sampler {
        let address_mode = match settings.wrap {
            Wrap::Repeat => wgpu::AddressMode::Repeat,
            Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
            Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        };
        let (filter, mipmap_filter) = match settings.filter {
            Filter::Linear => (wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Linear),
            Filter::Nearest => (wgpu::FilterMode::Nearest, wgpu::MipmapFilterMode::Nearest),
        };
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: address_mode,
            address_mode_v: address_mode,
            mag_filter: filter,
            min_filter: filter,
            mipmap_filter,
            ..Default::default()
        })
    }
}
