//! Decoding and encoding of images.

mod exr;
mod format;

use format::Format;
use half::f16;
use image::codecs::{bmp, hdr, jpeg, png, tga, webp};
use image::error::UnsupportedErrorKind;
use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageEncoder, ImageError, Limits};
use rayon::prelude::*;
use std::borrow::Cow;
use std::io::{Cursor, Read};

/// The most pixels on a side: what desktop GPUs allow.
pub const MAX_SIDE: u32 = 16_384;
/// The most pixels in all: those of a 16K panorama.
pub const MAX_PIXELS: u64 = 16_384 * 8192;
/// The endings of the files that [`Image::decode`] reads.
pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp", "tga", "bmp", "hdr", "exr"];
/// The most that a PNG's text and profile may unpack to.
const MAX_METADATA_BYTES: u64 = 128 << 20;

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
    /// From 0 to 1 in 65,535 steps. They are linear already: GPUs have no deep sRGB format.
    Words(Vec<u16>),
    /// Linear, and of any size.
    Linear(Vec<f16>),
}

impl Texels {
    /// The components as they lie in memory.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Bytes(all) => all,
            Self::Words(all) => bytemuck::cast_slice(all),
            Self::Linear(all) => bytemuck::cast_slice(all),
        }
    }

    /// The components as 16-bit floats, the one deep format that every GPU filters. They keep 11
    /// bits of a word. Bytes are not decoded from sRGB.
    pub fn halves(&self) -> Cow<'_, [f16]> {
        fn scale<T: Copy + Sync + Into<f32>>(all: &[T], most: T) -> Cow<'_, [f16]> {
            Cow::Owned(all.par_iter().map(|&n| f16::from_f32(n.into() / most.into())).collect())
        }
        match self {
            Self::Bytes(all) => scale(all, u8::MAX),
            Self::Words(all) => scale(all, u16::MAX),
            Self::Linear(all) => Cow::Borrowed(all),
        }
    }
}

/// Bytes that are not a usable image.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The format is not known.
    #[error("not a PNG, JPEG, WebP, TGA, BMP, HDR or EXR image")]
    Format,
    /// The format, or the feature of one, that is known but is not read.
    #[error("{0} cannot be read; save the image as PNG, or as EXR with ZIP compression")]
    Unsupported(String),
    /// Its width and height are too large.
    #[error(
        "the image is {}×{}, past the limit of {MAX_SIDE} pixels on a side and {} million in all",
        .0[0], .0[1], MAX_PIXELS / 1_000_000
    )]
    TooLarge([u32; 2]),
    /// It is damaged.
    #[error("{0}")]
    Damaged(String),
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
            ImageError::Unsupported(error) => {
                let format = error.format_hint().to_string().to_uppercase();
                Self::Unsupported(match error.kind() {
                    UnsupportedErrorKind::GenericFeature(what) => format!("{format} with {what}"),
                    _ => format!("{format} with this kind of pixel"),
                })
            }
            ImageError::Limits(_) => Self::Damaged(format!(
                "the image's metadata is past the limit of {} MiB",
                MAX_METADATA_BYTES >> 20
            )),
            other => Self::Damaged(format!("the image is damaged: {other}")),
        }
    }
}

fn check_sides(size @ [width, height]: [u32; 2]) -> Result<(), Error> {
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
        Err(Error::TooLarge(size))
    } else if width.min(height) == 0 {
        Err(Error::Damaged("the image has no pixels".into()))
    } else {
        Ok(())
    }
}

/// Reads the header, and refuses a size past the limits. EXR has a reader of its own.
fn open(format: Format, bytes: &[u8]) -> Result<Option<Box<dyn ImageDecoder + '_>>, Error> {
    format.declared_size(bytes).map_or(Ok(()), check_sides)?;
    let file = Cursor::new(bytes);
    let decoder: Box<dyn ImageDecoder> = match format {
        Format::Png => {
            let mut limits = Limits::no_limits();
            limits.max_alloc = Some(MAX_METADATA_BYTES);
            Box::new(png::PngDecoder::with_limits(file, limits)?)
        }
        Format::Jpeg => Box::new(jpeg::JpegDecoder::new(file)?),
        Format::WebP => Box::new(webp::WebPDecoder::new(file)?),
        Format::Tga => {
            let (header, rest) = bytes.split_at(bytes.len().min(18));
            let mut header = header.to_vec();
            // Photoshop declares alpha bits for a palette that has none.
            if let [_, 1, _, _, _, _, _, 24, .., descriptor] = &mut header[..] {
                *descriptor &= 0xf0;
            }
            Box::new(tga::TgaDecoder::new(Cursor::new(header).chain(rest))?)
        }
        Format::Bmp => Box::new(bmp::BmpDecoder::new(file)?),
        // The strict reader refuses the many files that start with `#?RGBE`.
        Format::Hdr => Box::new(hdr::HdrDecoder::new_nonstrict(file)?),
        Format::Exr => return exr::check(bytes).map(|()| None),
    };
    check_sides(decoder.dimensions().into())?;
    Ok(Some(decoder))
}

impl Image {
    /// One opaque white pixel.
    pub fn white() -> Self {
        Self { size: [1, 1], texels: Texels::Bytes(vec![255; 4]) }
    }

    /// Refuses a file whose first bytes show that it is too large or of a kind that is not read,
    /// so that the rest need not be in memory.
    pub fn screen(start: &[u8]) -> Result<(), Error> {
        match open(Format::of(start)?, start) {
            // What is missing may be in the rest.
            Ok(_) | Err(Error::Damaged(_)) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Decodes a file's bytes, turned upright. `is_srgb` says whether its whole numbers are colours;
    /// any gamma or profile inside the file is ignored.
    pub fn decode(bytes: &[u8], is_srgb: bool) -> Result<Self, Error> {
        let format = Format::of(bytes)?;
        let Some(mut decoder) = open(format, bytes)? else { return exr::decode(bytes) };
        if format == Format::Jpeg && crate::jpeg::is_cut_short(bytes) {
            return Err(Error::Damaged("the image is damaged: the file is cut short".into()));
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);

        let (size, color) = ([image.width(), image.height()], image.color());
        let texels = match image {
            DynamicImage::ImageRgb32F(floats) => {
                let halve = |&[r, g, b]: &[f32; 3]| [to_half(r), to_half(g), to_half(b), f16::ONE];
                let pixels: Vec<_> = floats.as_chunks().0.par_iter().map(halve).collect();
                Texels::Linear(pixels.into_flattened())
            }
            _ if color.bytes_per_pixel() == color.channel_count() => {
                let mut rgba = image.into_rgba8().into_raw();
                if format == Format::Tga {
                    fill_unused_alpha(bytes, rgba.as_chunks_mut().0);
                }
                Texels::Bytes(rgba)
            }
            deep => {
                let mut words = deep.into_rgba16().into_raw();
                if is_srgb {
                    make_linear(words.as_chunks_mut().0);
                }
                Texels::Words(words)
            }
        };
        Ok(Self { size, texels })
    }
}

/// A TGA that declares no alpha bits has padding in their place, unless its writer forgot them.
fn fill_unused_alpha(file: &[u8], pixels: &mut [[u8; 4]]) {
    let alpha_bits = file[17] & 0xf;
    if alpha_bits == 0 && pixels.iter().all(|pixel| pixel[3] == 0) {
        pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
}

/// The nearest finite 16-bit float, or 0 for what is not a number: filtering would spread either.
pub(crate) fn to_half(value: f32) -> f16 {
    const MOST: f32 = f16::MAX.to_f32_const();
    if value.is_nan() { f16::ZERO } else { f16::from_f32(value.clamp(-MOST, MOST)) }
}

/// Decodes sRGB by a table, which has fewer entries than most images have components.
fn make_linear(pixels: &mut [[u16; 4]]) {
    const MOST: f32 = u16::MAX as f32;
    let entry = |word| (srgb_to_linear(f32::from(word) / MOST) * MOST).round() as u16;
    let table: Vec<u16> = (0..=u16::MAX).map(entry).collect();
    pixels.par_iter_mut().for_each(|pixel| {
        pixel[..3].iter_mut().for_each(|word| *word = table[usize::from(*word)]);
    });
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
