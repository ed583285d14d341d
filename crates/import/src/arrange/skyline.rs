//! The outline of boxes that are piled up along a line.

use shadeloom_graph::Point;
use std::collections::BTreeMap;

/// The height from each whole number to the next one that is listed.
#[derive(Default)]
pub(super) struct Skyline(BTreeMap<i64, f32>);

/// At least one step, so that no range is empty.
fn steps([start, end]: Point) -> [i64; 2] {
    [start as i64, (end as i64).max(start as i64 + 1)]
}

impl Skyline {
    fn at(&self, step: i64) -> f32 {
        self.0.range(..=step).next_back().map_or(f32::MIN, |(_, &height)| height)
    }

    /// The greatest height within `span`, or `f32::MIN` if nothing is there.
    pub(super) fn highest(&self, span: Point) -> f32 {
        let [start, end] = steps(span);
        self.0.range(start..end).fold(self.at(start), |most, (_, &height)| most.max(height))
    }

    /// Makes all of `span` at least this high.
    pub(super) fn raise(&mut self, span: Point, least: f32) {
        let [start, end] = steps(span);
        let ends = [start, end].map(|step| (step, self.at(step)));
        self.0.extend(ends);
        let mut last = None;
        let repeats = |_: &i64, height: &mut f32| {
            *height = height.max(least);
            last.replace(*height) == Some(*height)
        };
        self.0.extract_if(start..end, repeats).for_each(drop);
    }
}
