//! Times a pass by the GPU's own clock.

use crate::{Batch, Error, Renderer, Target};
use std::time::Duration;
use wgpu::{BufferUsages, Features, LoadOp};

impl Renderer {
    /// [`Self::headless`], with what [`Self::time`] needs.
    pub fn headless_timed() -> Result<Self, Error> {
        Self::open(|_| Features::TIMESTAMP_QUERY)
    }

    /// Clears `target` to zero, draws `batches` into it, and says how long the GPU took.
    pub fn time(&self, target: &Target, batches: &[Batch]) -> Result<Duration, Error> {
        let buffer = self.checked(|| {
            let query_set = &self.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            });
            let writes = wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(0),
                end_of_pass_write_index: Some(1),
            };
            let loads = (LoadOp::Clear(wgpu::Color::TRANSPARENT), LoadOp::Clear(0.0));
            self.pass(target, loads, batches, Some(writes));

            let [resolved, readable] =
                [BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC, BufferUsages::MAP_READ]
                    .map(|usage| self.buffer(usage, &[0; size_of::<[u64; 2]>()]));
            self.submit(|encoder| {
                encoder.resolve_query_set(query_set, 0..2, &resolved, 0);
                encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, None);
            });
            readable
        })?;
        let ticks = self.map::<u64>(buffer, [size_of::<[u64; 2]>(); 2]).wait()?;
        let period = f64::from(self.queue.get_timestamp_period());
        Ok(Duration::from_nanos((ticks[1].saturating_sub(ticks[0]) as f64 * period) as u64))
    }
}
