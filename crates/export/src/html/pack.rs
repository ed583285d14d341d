//! Shrinks meshes and images for `page/unpack.js`.
//!
//! Both are tables of whole numbers. Each number is predicted from earlier ones, and what the
//! prediction misses is written as a variable-length integer, deflated and put in Base64.

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::ZlibEncoder};
use serde::Serialize;
use shadeloom_graph::Attribute;
use shadeloom_media::{Mesh, Slices, image::Texels};
use std::io::Write;

/// What directions and colours are rounded to: far less than a picture shows.
const FINE_STEP: f32 = 1.0 / 16384.0;
/// How many rows are tried with each predictor.
const TRIAL_ROWS: usize = 400;

/// A weighted sum of earlier numbers: how far back each is, and its weight.
#[derive(Serialize)]
struct Predictor(Vec<(usize, i32)>);

impl Predictor {
    /// The one that misses by what is left after taking differences at each of these distances.
    fn differencing(lags: impl IntoIterator<Item = usize>) -> Self {
        let mut weights = std::collections::BTreeMap::from([(0, -1)]);
        for lag in lags {
            for (earlier, weight) in weights.clone() {
                *weights.entry(earlier + lag).or_default() -= weight;
            }
        }
        Self(weights.into_iter().skip(1).collect())
    }

    /// What it misses `numbers[at]` by, with the sign in the lowest bit.
    fn miss<T: Copy + Into<i32>>(&self, numbers: &[T], at: usize) -> u32 {
        let mut miss: i32 = numbers[at].into();
        for &(lag, weight) in &self.0 {
            if lag <= at {
                miss = miss.wrapping_sub(weight.wrapping_mul(numbers[at - lag].into()));
            }
        }
        ((miss << 1) ^ (miss >> 31)) as u32
    }
}

#[derive(Serialize)]
struct Table {
    rows: usize,
    columns: Vec<Predictor>,
    /// The misses, column by column.
    data: String,
}

impl Table {
    /// `numbers` has one row after another. Each of `choices` is some distances, in rows, at which
    /// differences may be small.
    fn new<T: Copy + Into<i32>>(numbers: &[T], width: usize, choices: &[&[usize]]) -> Self {
        let rows = numbers.len() / width;
        let mut random = fastrand::Rng::with_seed(0);
        let trials: Vec<_> = (0..TRIAL_ROWS.min(rows)).map(|_| random.usize(..rows)).collect();
        let best = |column: usize| {
            let candidates = choices.iter().flat_map(|lags| {
                let own = lags.iter().map(|lag| lag * width);
                // A column may change as the one before does, as green does with red.
                [None, (column > 0).then_some(1)]
                    .map(|beside| Predictor::differencing(own.clone().chain(beside)))
            });
            let bits = |predictor: &Predictor| -> u32 {
                let misses = trials.iter().map(|row| predictor.miss(numbers, row * width + column));
                misses.map(|miss| u32::BITS - miss.leading_zeros()).sum()
            };
            candidates.min_by_key(bits).expect("there is a choice")
        };
        let columns: Vec<_> = (0..width).map(best).collect();

        let mut bytes = Vec::with_capacity(numbers.len());
        for (column, predictor) in columns.iter().enumerate() {
            for row in 0..rows {
                let mut miss = predictor.miss(numbers, row * width + column);
                while miss > 127 {
                    bytes.push(miss as u8 | 128);
                    miss >>= 7;
                }
                bytes.push(miss as u8);
            }
        }
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        let deflated = encoder.write_all(&bytes).and_then(|()| encoder.finish());
        let data = BASE64_STANDARD.encode(deflated.expect("writing to memory cannot fail"));
        Self { rows, columns, data }
    }
}

/// Which of a mesh's numbers are kept to the bit.
#[derive(Clone, Copy)]
pub(super) enum Exactness {
    /// All that a graph is likely to hash or to magnify: places, UVs and triangle data.
    Material,
    /// None, for scenery that is a few units across.
    Scenery,
}

#[derive(Serialize)]
pub(super) struct PackedMesh {
    vertices: Table,
    /// For each column, what its numbers count, or 0 if they are the bits of floats.
    steps: Vec<f32>,
    indices: Table,
}

impl PackedMesh {
    pub(super) fn new(mesh: &Mesh, attributes: &[Attribute], exactness: Exactness) -> Self {
        let (floats, triangles) = shadeloom_render::interleave(mesh, attributes);
        let steps = attributes.iter().flat_map(|attribute| {
            let step = match (exactness, attribute) {
                (Exactness::Scenery, _) | (_, Attribute::Normal | Attribute::Tangent) => FINE_STEP,
                _ => 0.0,
            };
            std::iter::repeat_n(step, attribute.ty().width().unwrap_or(0))
        });
        let steps: Vec<_> = steps.collect();
        let whole = |(float, &step): (&f32, &f32)| match step {
            0.0 => float.to_bits().cast_signed(),
            _ => (float / step).round() as i32,
        };
        let vertices: Vec<_> = floats.iter().zip(steps.iter().cycle()).map(whole).collect();
        let indices: Vec<_> = triangles.as_flattened().iter().map(|&at| at as i32).collect();
        // Where triangles share no vertices, a grid repeats after six.
        let along: &[&[usize]] = &[&[], &[1], &[1; 2], &[1; 3], &[1; 4], &[3], &[6], &[6; 2]];
        Self {
            vertices: Table::new(&vertices, steps.len(), along),
            steps,
            indices: Table::new(&indices, 3, &[&[1], &[2]]),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PackedSlices {
    size: [u32; 3],
    texels: Table,
    /// For 16-bit floats, how many low bits were rounded away.
    half_shift: Option<u8>,
}

impl PackedSlices {
    pub(super) fn new(slices: &Slices, half_shift: u8) -> Self {
        let Slices { size: [width, height], count, .. } = *slices;
        let above = width as usize;
        let around: &[&[usize]] = &[&[], &[1], &[above], &[1, above]];
        let (texels, half_shift) = match &slices.texels {
            Texels::Bytes(bytes) => (Table::new(bytes, 4, around), None),
            deep => {
                let halves = deep.halves();
                let rounded = halves.iter().map(|half| round(half.to_bits(), half_shift));
                (Table::new(&rounded.collect::<Vec<_>>(), 4, around), Some(half_shift))
            }
        };
        Self { size: [width, height, count], texels, half_shift }
    }
}

/// The high bits of a 16-bit float, rounded but never up to infinity.
fn round(half: u16, shift: u8) -> u16 {
    const SIGN: u16 = 0x8000;
    const LARGEST: u16 = 0x7bff;
    let magnitude = ((half & !SIGN) + (1 << shift >> 1)).min(LARGEST);
    (half & SIGN | magnitude) >> shift
}
