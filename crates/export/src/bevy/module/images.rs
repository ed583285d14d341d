//! Loads the graph's own images, and gives them the mip levels that Bevy would not.

use super::IMAGES;
use bevy::asset::{RenderAssetUsages, uuid::Uuid};
use bevy::image::{CompressedImageFormats, ImageSampler, ImageType};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDataOrder, TextureDimension, TextureFormat};
use std::hash::{DefaultHasher, Hash, Hasher};

/// An image in this folder. Its layers, slices or faces lie one below another.
pub(super) struct Source {
    /// A PNG, or for `Rgba16Float` the bare texels. If it is empty, the image is white.
    pub(super) file: &'static [u8],
    pub(super) format: TextureFormat,
    pub(super) dimension: TextureDimension,
    pub(super) size: [u32; 3],
}

/// The image at `place` in [`IMAGES`].
pub(super) fn handle(place: usize) -> Handle<Image> {
    let mut hasher = DefaultHasher::new();
    module_path!().hash(&mut hasher);
    Uuid::from_u64_pair(hasher.finish(), place as u64).into()
}

pub(super) fn add(app: &mut App) {
    let mut images = app.world_mut().resource_mut::<Assets<Image>>();
    for (place, source) in IMAGES.iter().enumerate() {
        if !images.contains(&handle(place)) {
            images.insert(&handle(place), source.load()).expect("a UUID is always free to use");
        }
    }
}

impl Source {
    fn load(&self) -> Image {
        let [width, height, depth_or_array_layers] = self.size;
        let size = Extent3d { width, height, depth_or_array_layers };
        let levels = size.max_mips(self.dimension);
        let (mut texels, mut start) = (self.texels(), 0);
        for level in 1..levels {
            let [from, to] = [level - 1, level].map(|level| {
                let size = size.mip_level_size(level, self.dimension);
                UVec3::new(size.width, size.height, size.depth_or_array_layers)
            });
            let halved = self.halve(&texels[start..], from, to);
            start = texels.len();
            texels.extend(halved);
        }
        let mut image =
            Image::new_uninit(size, self.dimension, self.format, RenderAssetUsages::default());
        image.texture_descriptor.mip_level_count = levels;
        Image { data: Some(texels), data_order: TextureDataOrder::MipMajor, ..image }
    }

    fn texels(&self) -> Vec<u8> {
        match self.format {
            _ if self.file.is_empty() => vec![255; 4 * self.size[2] as usize],
            TextureFormat::Rgba16Float => self.file.to_vec(),
            _ => {
                let (png, formats) = (ImageType::Extension("png"), CompressedImageFormats::NONE);
                Image::from_buffer(self.file, png, formats, true, ImageSampler::Default, default())
                    .ok()
                    .and_then(|image| image.data)
                    .expect("an exported image should be whole, and Bevy's png feature on")
            }
        }
    }

    /// The next mip level: for each texel, the mean light of all that it covers.
    fn halve(&self, texels: &[u8], from: UVec3, to: UVec3) -> Vec<u8> {
        let linear: Vec<f32> =
            (0..=255).map(|byte| Srgba::gamma_function(byte as f32 / 255.0)).collect();
        let read = |at: usize| match self.format {
            TextureFormat::Rgba16Float => from_half([texels[2 * at], texels[2 * at + 1]]),
            TextureFormat::Rgba8UnormSrgb if at % 4 < 3 => linear[usize::from(texels[at])],
            _ => f32::from(texels[at]) / 255.0,
        };
        let [columns, rows, slices] = [0, 1, 2].map(|axis| shares(from[axis], to[axis]));
        let mut halved = Vec::new();
        for (slices, rows) in slices.iter().flat_map(|one| rows.iter().map(move |row| (one, row))) {
            for columns in &columns {
                let mut sum = [0.0; 4];
                for &(z, deep) in slices {
                    for &(y, high) in rows {
                        for &(x, wide) in columns {
                            let first = 4 * ((z * from.y as usize + y) * from.x as usize + x);
                            for (part, total) in sum.iter_mut().enumerate() {
                                *total += deep * high * wide * read(first + part);
                            }
                        }
                    }
                }
                self.write(sum, &mut halved);
            }
        }
        halved
    }

    fn write(&self, color: [f32; 4], texels: &mut Vec<u8>) {
        for (part, value) in color.into_iter().enumerate() {
            match self.format {
                TextureFormat::Rgba16Float => texels.extend(to_half(value)),
                TextureFormat::Rgba8UnormSrgb if part < 3 => {
                    texels.push((Srgba::gamma_function_inverse(value) * 255.0).round() as u8);
                }
                _ => texels.push((value * 255.0).round() as u8),
            }
        }
    }
}

/// For each of `to` texels along a side, which of `from` texels it covers, and their shares of it.
fn shares(from: u32, to: u32) -> Vec<Vec<(usize, f32)>> {
    let covered = |place: u32| {
        // In steps of which both kinds of texel have a whole number.
        let (start, end) = (place * from, (place + 1) * from);
        let overlap = |texel: u32| end.min((texel + 1) * to) - start.max(texel * to);
        let share = |texel| (texel as usize, overlap(texel) as f32 / from as f32);
        (start / to..end.div_ceil(to)).map(share).collect()
    };
    (0..to).map(covered).collect()
}

/// 2^112: a half's exponent and fraction, moved to where a float has them, are this much too small.
const HALF_SCALE: f32 = f32::from_bits((127 + 112) << 23);

fn from_half(bytes: [u8; 2]) -> f32 {
    let bits = u32::from(u16::from_le_bytes(bytes));
    f32::from_bits(((bits & 0x8000) << 16) | ((bits & 0x7fff) << 13)) * HALF_SCALE
}

fn to_half(value: f32) -> [u8; 2] {
    let size = (((value.abs() / HALF_SCALE).to_bits() + 0x1000) >> 13).min(0x7bff);
    ((((value.to_bits() >> 16) & 0x8000) | size) as u16).to_le_bytes()
}
