//! Animated GIF. Frames share a palette, and the dither's pattern is fixed, so that what is still
//! does not shimmer.

use super::palette::{Color, Histogram, MAX_COLORS, Palette};
use super::{Coding, Rows};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use std::io;

/// The index that leaves a pixel as it was.
const CLEAR: u8 = MAX_COLORS as u8;

/// Encodes a GIF that loops. The first `samples` pictures of `rows` only choose its palette; then
/// comes a frame for each of `delays`, which are in hundredths of a second.
pub fn gif(
    size: [u32; 2],
    samples: u32,
    delays: &[u16],
    coding: Coding,
    rows: &mut dyn Rows,
) -> io::Result<Vec<u8>> {
    let mut histogram = Histogram::default();
    for _ in 0..samples {
        Picture::read(size, coding, rows)?.some_colors().for_each(|color| histogram.add(color));
    }
    let mut palette = Palette::new(&histogram);
    let [width, height] = size.map(|side| u16::try_from(side).map_err(io::Error::other));
    let (width, height) = (width?, height?);
    let mut encoder =
        Encoder::new(Vec::new(), width, height, &table(&palette)).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;

    // A frame waits for the next, which decides whether it must be wiped.
    let mut waiting: Option<Frame> = None;
    let mut write = |frame: Option<Frame>, next_has_holes| {
        let dispose =
            if next_has_holes { DisposalMethod::Background } else { DisposalMethod::Keep };
        frame.map_or(Ok(()), |frame| encoder.write_frame(&Frame { dispose, ..frame }))
    };
    let (mut shown, mut own_table, mut first_has_holes) = (Vec::new(), None, None);
    for &delay in delays {
        let picture = Picture::read(size, coding, rows)?;
        if !picture.suits(&mut palette) {
            let mut histogram = Histogram::default();
            picture.some_colors().for_each(|color| histogram.add(color));
            palette = Palette::new(&histogram);
            (shown, own_table) = (Vec::new(), Some(table(&palette)));
        }
        let indices = picture.dither(&mut palette);
        let has_holes = indices.contains(&CLEAR);
        first_has_holes.get_or_insert(has_holes);
        let buffer = changes(if has_holes { &[] } else { &shown }, &indices).into();
        let (palette, transparent) = (own_table.clone(), Some(CLEAR));
        let frame =
            Frame { width, height, delay, buffer, palette, transparent, ..Frame::default() };
        write(waiting.replace(frame), has_holes).map_err(io::Error::other)?;
        shown = indices;
    }
    write(waiting, first_has_holes == Some(true)).map_err(io::Error::other)?;
    encoder.into_inner().map_err(io::Error::other)
}

fn table(palette: &Palette) -> Vec<u8> {
    let mut colors = palette.colors.clone();
    colors.resize(MAX_COLORS + 1, [0; 3]);
    colors.into_flattened()
}

/// `indices`, cleared where they are already `shown`. Short stretches would only compress worse.
fn changes(shown: &[u8], indices: &[u8]) -> Vec<u8> {
    const STRETCH: usize = 16;
    let mut changes = indices.to_vec();
    for (new, old) in changes.chunks_mut(STRETCH).zip(shown.chunks(STRETCH)) {
        if new == old {
            new.fill(CLEAR);
        }
    }
    changes
}

struct Picture {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    fn read([width, height]: [u32; 2], coding: Coding, rows: &mut dyn Rows) -> io::Result<Self> {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for _ in 0..height {
            let row = coding.quantize(rows.next_row()?, u8::MAX.into());
            pixels.extend(row.map(|pixel| pixel.map(|number| number as u8)));
        }
        Ok(Self { width: width as usize, pixels })
    }

    /// The visible colours of enough pixels to stand for all.
    fn some_colors(&self) -> impl Iterator<Item = Color> {
        const ENOUGH: usize = 1 << 15;
        // An odd step falls on different columns in each row of most pictures.
        let some = self.pixels.iter().step_by((self.pixels.len() / ENOUGH) | 1);
        some.filter(|pixel| pixel[3] > 0).map(|&[color @ .., _]| color)
    }

    /// Whether `palette` serves it about as well as those it was chosen for. A flash that fell
    /// between the samples is not served.
    fn suits(&self, palette: &mut Palette) -> bool {
        let allowed = 3.0 * palette.error + 3.0;
        self.some_colors().map(|color| palette.miss(color) - allowed).sum::<f32>() <= 0.0
    }

    /// Each pixel's index. A GIF has no partial transparency, so alpha is dithered too.
    fn dither(&self, palette: &mut Palette) -> Vec<u8> {
        let mut indices = Vec::with_capacity(self.pixels.len());
        for (y, row) in (0..).zip(self.pixels.chunks(self.width)) {
            indices.extend(row.iter().enumerate().map(|(x, &[color @ .., alpha])| {
                if alpha < u8::MAX && alpha <= threshold(y, x as u32) {
                    return CLEAR;
                }
                let mix = palette.mix(color);
                if mix.share > threshold(x as u32, y) { mix.other } else { mix.nearest }
            }));
        }
        indices
    }
}

/// An even scatter of all the bytes, from Martin Roberts's R2 sequence.
fn threshold(x: u32, y: u32) -> u8 {
    // The plastic number's reciprocal and its square, as fractions of 2^32.
    (x.wrapping_mul(0xc13f_a9a9).wrapping_add(y.wrapping_mul(0x91e1_0da5)) >> 24) as u8
}
