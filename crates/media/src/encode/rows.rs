//! Where an encoder's pixels come from.

use crate::pixels::Pixel;
use std::io;

/// The rows of one picture after another, each from its top.
pub trait Rows {
    /// The next row. It is an error if the drawing has stopped.
    fn next_row(&mut self) -> io::Result<&[Pixel]>;
}

/// Rows that arrive several at a time.
pub struct Bands<'a> {
    source: &'a mut dyn Iterator<Item = Vec<Pixel>>,
    width: usize,
    band: Vec<Pixel>,
    used: usize,
}

impl<'a> Bands<'a> {
    /// Each of `source`'s items is one or more whole rows of that `width`.
    pub fn new(width: u32, source: &'a mut dyn Iterator<Item = Vec<Pixel>>) -> Self {
        Self { source, width: width as usize, band: Vec::new(), used: 0 }
    }
}

impl Rows for Bands<'_> {
    fn next_row(&mut self) -> io::Result<&[Pixel]> {
        if self.used == self.band.len() {
            (self.band, self.used) = (self.source.next().ok_or(io::ErrorKind::UnexpectedEof)?, 0);
        }
        self.used += self.width;
        Ok(&self.band[self.used - self.width..self.used])
    }
}

/// Frames set out like the words of a page. Cells after the last are transparent.
pub struct Sheet<'a> {
    frames: &'a mut dyn Rows,
    frames_left: u32,
    cell: [usize; 2],
    columns: u32,
    /// One row of cells.
    strip: Vec<Pixel>,
    row: usize,
}

impl<'a> Sheet<'a> {
    /// A sheet of `count` frames of that `size`.
    pub fn new(frames: &'a mut dyn Rows, size: [u32; 2], count: u32, columns: u32) -> Self {
        let cell = size.map(|side| side as usize);
        let strip = vec![[0.0; 4]; cell[0] * cell[1] * columns as usize];
        Self { frames, frames_left: count, cell, columns, strip, row: 0 }
    }
}

impl Rows for Sheet<'_> {
    fn next_row(&mut self) -> io::Result<&[Pixel]> {
        let ([width, height], row) = (self.cell, self.row);
        let stride = width * self.columns as usize;
        for column in (0..self.columns as usize).filter(|_| row == 0) {
            for line in self.strip.chunks_mut(stride) {
                let part = &mut line[column * width..][..width];
                match self.frames_left {
                    0 => part.fill([0.0; 4]),
                    _ => part.copy_from_slice(self.frames.next_row()?),
                }
            }
            self.frames_left = self.frames_left.saturating_sub(1);
        }
        self.row = (row + 1) % height;
        Ok(&self.strip[row * stride..][..stride])
    }
}
