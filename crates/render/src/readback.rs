//! Brings pixels back from the GPU.

use crate::{Error, Renderer, Target};
use shadeloom_media::pixels::{self, Pixel};
use std::{marker::PhantomData, ops::Range, sync::mpsc};

/// Pixels of type `T` on their way back, top row first.
pub struct Readback<T> {
    renderer: Renderer,
    buffer: wgpu::Buffer,
    /// The bytes of a row, without and with the padding that copies need.
    row_bytes: [usize; 2],
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
    pixel: PhantomData<T>,
}

impl Renderer {
    /// Starts reading a target whose format is [`Format::Exact`](crate::Format::Exact).
    pub fn read_values(&self, target: &Target) -> Readback<[f32; 4]> {
        self.read(target.color.texture(), 0..target.size()[1])
    }

    /// Waits for some rows of what was drawn into a target of any format.
    pub fn read_rows(&self, target: &Target, rows: Range<u32>) -> Result<Vec<Pixel>, Error> {
        let texture = target.color.texture();
        match texture.format() {
            wgpu::TextureFormat::Rgba32Float => self.checked(|| self.read(texture, rows))?.wait(),
            _ => Ok(pixels::widen(&self.checked(|| self.read(texture, rows))?.wait()?)),
        }
    }

    fn read<T>(&self, texture: &wgpu::Texture, rows: Range<u32>) -> Readback<T> {
        let size = wgpu::Extent3d { height: rows.end - rows.start, ..texture.size() };
        let origin = wgpu::Origin3d { y: rows.start, ..wgpu::Origin3d::ZERO };
        let source = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
        let row =
            texture.width() * texture.format().block_copy_size(None).expect("a colour format");
        let padded = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(padded) * u64::from(size.height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(padded),
            rows_per_image: None,
        };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        self.submit(|encoder| encoder.copy_texture_to_buffer(source, destination, size));
        self.map(buffer, [row as usize, padded as usize])
    }

    /// Starts reading a buffer, whose rows have that many bytes without and with their padding.
    pub(crate) fn map<T>(&self, buffer: wgpu::Buffer, row_bytes: [usize; 2]) -> Readback<T> {
        let (done, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(done.send(result)));
        Readback { renderer: self.clone(), buffer, row_bytes, mapped, pixel: PhantomData }
    }
}

impl<T: bytemuck::Pod> Readback<T> {
    /// The pixels, if they have arrived.
    pub fn try_take(&self) -> Option<Result<Vec<T>, Error>> {
        let _ = self.renderer.device.poll(wgpu::PollType::Poll);
        Some(self.copy(self.mapped.try_recv().ok()?))
    }

    /// Waits for the pixels.
    pub fn wait(self) -> Result<Vec<T>, Error> {
        self.renderer.finish()?;
        self.copy(self.mapped.recv().unwrap_or(Err(wgpu::BufferAsyncError)))
    }

    fn copy(&self, mapped: Result<(), wgpu::BufferAsyncError>) -> Result<Vec<T>, Error> {
        mapped.map_err(|error| Error::Gpu(error.to_string()))?;
        let bytes =
            self.buffer.get_mapped_range(..).map_err(|error| Error::Gpu(error.to_string()))?;
        let [row, padded] = self.row_bytes;
        let rows: Vec<&[T]> =
            bytes.chunks(padded).map(|line| bytemuck::cast_slice(&line[..row])).collect();
        Ok(rows.concat())
    }
}
