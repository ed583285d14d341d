//! Decoding and encoding of images.

use half::f16;
use image::{ColorType, DynamicImage, ImageDecoder, ImageEncoder, ImageError, ImageReader, Limits};
use rayon::prelude::*;
use std::io::Cursor;

/// The most pixels on a side: what every WebGPU device allows.
pub const MAX_SIDE: u32 = 8192;
/// The endings of the files that [`Image::decode`] reads.
pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "hdr"];

/// An image, top row first.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    /// The width and height.
    pub size: [u32; 2],
    /// Four components for each pixel.
    pub texels: Texels,
}

/// RGBA components.
#[derive(Clone, Debug, PartialEq)]
pub enum Texels {
    /// As the file had them, for the GPU to decode.
    Bytes(Vec<u8>),
    /// Linear already: GPUs have no deep sRGB format.
    Linear(Vec<f16>),
}

/// Bytes that are not a usable image.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The format is not one that is read.
    #[error("not a PNG, JPEG or HDR image")]
    Format,
    /// It is too large.
    #[error("the image is larger than {MAX_SIDE} pixels on a side")]
    TooLarge,
    /// It is damaged.
    #[error("{0}")]
    Damaged(ImageError),
    /// It cannot be cut up as asked.
    #[error("the image is {}×{}, {reason}", size[0], size[1])]
    Shape {
        /// Its width and height.
        size: [u32; 2],
        /// What is wrong with them, as the rest of a sentence.
        reason: String,
    },
}

impl From<ImageError> for Error {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Unsupported(_) => Self::Format,
            ImageError::Limits(_) => Self::TooLarge,
            other => Self::Damaged(other),
        }
    }
}

impl Image {
    /// One opaque white pixel.
    pub fn white() -> Self {
        Self { size: [1, 1], texels: Texels::Bytes(vec![255; 4]) }
    }

    /// Decodes a file's bytes, turned upright. `is_srgb` says whether its numbers are colours; any
    /// gamma or profile inside the file is ignored.
    pub fn decode(bytes: &[u8], is_srgb: bool) -> Result<Self, Error> {
        let mut reader =
            ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(ImageError::from)?;
        let mut limits = Limits::no_limits();
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
        reader.limits(limits);
        let mut decoder = reader.into_decoder()?;
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);

        let (size, color) = ([image.width(), image.height()], image.color());
        if color.bytes_per_pixel() == color.channel_count() {
            return Ok(Self { size, texels: Texels::Bytes(image.into_rgba8().into_raw()) });
        }
        let halves = match image {
            DynamicImage::ImageRgb32F(floats) => {
                let halve = |&[r, g, b]: &[f32; 3]| [to_half(r), to_half(g), to_half(b), f16::ONE];
                floats.as_chunks().0.par_iter().map(halve).collect::<Vec<_>>().into_flattened()
            }
            // Of the formats that are read, only PNG is left, with 16 bits.
            deep => linear_halves(&deep.into_rgba16(), is_srgb),
        };
        Ok(Self { size, texels: Texels::Linear(halves) })
    }
}

/// The nearest 16-bit float that is not above the largest.
pub(crate) fn to_half(value: f32) -> f16 {
    f16::from_f32(value.min(f16::MAX.to_f32_const()))
}

/// Decodes 16-bit RGBA by a table, which has fewer entries than most images have components.
fn linear_halves(components: &[u16], is_srgb: bool) -> Vec<f16> {
    let table = |decode: fn(f32) -> f32| -> Vec<f16> {
        let entry = |number| to_half(decode(f32::from(number) / f32::from(u16::MAX)));
        (0..=u16::MAX).map(entry).collect()
    };
    let plain = table(|number| number);
    let color = if is_srgb { &table(srgb_to_linear) } else { &plain };
    let decode = |pixel: &[u16; 4]| {
        let [r, g, b, a] = pixel.map(usize::from);
        [color[r], color[g], color[b], plain[a]]
    };
    components.as_chunks().0.par_iter().map(decode).collect::<Vec<_>>().into_flattened()
}

/// Encodes 8-bit RGBA as a PNG file.
pub fn encode_png([width, height]: [u32; 2], rgba: &[u8]) -> Vec<u8> {
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    let mut file = Vec::new();
    PngEncoder::new_with_quality(&mut file, CompressionType::Level(3), FilterType::Adaptive)
        .write_image(rgba, width, height, ColorType::Rgba8.into())
        .expect("writing to memory cannot fail");
    file
}

/// Decodes one sRGB component.
pub fn srgb_to_linear(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}
