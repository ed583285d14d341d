//! What is drawn into.

use crate::Renderer;
use std::sync::OnceLock;
use wgpu::{TextureFormat, TextureUsages, TextureView};

pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
pub(crate) const DISPLAY_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// The kinds of target. A pipeline draws into one kind only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// Linear 16-bit floats, with one sample for each pixel.
    Plain,
    /// The same with four samples.
    Multisampled,
    /// 32-bit floats, for reading values back. Nothing is blended.
    Exact,
    /// As `Plain`, in 32 bits, where [`Renderer::draws_deep`].
    Deep,
    /// The same with four samples.
    DeepMultisampled,
}

impl Format {
    /// How many kinds there are.
    pub(crate) const COUNT: usize = Self::DeepMultisampled as usize + 1;

    pub(crate) fn of_scene(is_multisampled: bool, is_deep: bool) -> Self {
        match (is_multisampled, is_deep) {
            (false, false) => Self::Plain,
            (true, false) => Self::Multisampled,
            (false, true) => Self::Deep,
            (true, true) => Self::DeepMultisampled,
        }
    }

    pub(crate) fn texture_format(self) -> TextureFormat {
        match self {
            Self::Plain | Self::Multisampled => TextureFormat::Rgba16Float,
            Self::Exact | Self::Deep | Self::DeepMultisampled => TextureFormat::Rgba32Float,
        }
    }

    pub(crate) fn samples(self) -> u32 {
        if matches!(self, Self::Multisampled | Self::DeepMultisampled) { 4 } else { 1 }
    }
}

/// A linear colour buffer with depth, and the 8-bit picture that is made of it.
#[derive(Debug)]
pub struct Target {
    size: [u32; 2],
    pub(crate) samples: Option<TextureView>,
    pub(crate) color: TextureView,
    pub(crate) depth: TextureView,
    /// Whether its samples and depths outlast the drawing, to be copied and read.
    pub(crate) is_kept: bool,
    picture: OnceLock<TextureView>,
}

const READABLE: TextureUsages = TextureUsages::RENDER_ATTACHMENT
    .union(TextureUsages::TEXTURE_BINDING)
    .union(TextureUsages::COPY_SRC);

impl Renderer {
    /// Makes a target.
    pub fn target(&self, size: [u32; 2], format: Format) -> Target {
        self.any_target(size, format, false)
    }

    pub(crate) fn kept_target(&self, size: [u32; 2], format: Format) -> Target {
        self.any_target(size, format, true)
    }

    fn any_target(&self, size: [u32; 2], format: Format, is_kept: bool) -> Target {
        let drawn = TextureUsages::RENDER_ATTACHMENT
            | if is_kept { READABLE } else { TextureUsages::COPY_DST };
        let view = |format, usage, samples| {
            self.texture_2d(size, format, usage, (samples, 1)).create_view(&Default::default())
        };
        let (color, samples) = (format.texture_format(), format.samples());
        Target {
            size,
            samples: (samples > 1).then(|| view(color, drawn, samples)),
            color: view(color, drawn | READABLE, 1),
            depth: view(DEPTH_FORMAT, drawn, samples),
            is_kept,
            picture: OnceLock::new(),
        }
    }
}

impl Target {
    /// The width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The colour attachment.
    pub(crate) fn drawn(&self) -> &TextureView {
        self.samples.as_ref().unwrap_or(&self.color)
    }

    /// The sRGB-encoded picture that [`Renderer::display`] fills.
    pub fn picture(&self, renderer: &Renderer) -> &TextureView {
        let texture = || renderer.texture_2d(self.size, DISPLAY_FORMAT, READABLE, (1, 1));
        self.picture.get_or_init(|| texture().create_view(&Default::default()))
    }
}
