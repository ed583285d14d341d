//! Decoding and encoding of images.

use half::f16;
use image::{ColorType, DynamicImage, ImageDecoder, ImageEncoder, ImageError, ImageReader, Limits};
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
        let is_encoded = is_srgb && !matches!(color, ColorType::Rgb32F | ColorType::Rgba32F);
        let linear = |(place, component): (usize, f32)| {
            let value =
                if is_encoded && place % 4 < 3 { srgb_to_linear(component) } else { component };
            f16::from_f32(value.min(f16::MAX.to_f32()))
        };
        let components = image.into_rgba32f().into_raw().into_iter().enumerate();
        Ok(Self { size, texels: Texels::Linear(components.map(linear).collect()) })
    }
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
