//! Compares pictures, by the measure that the effects' own tests use.

use crate::studio::Studio;
use image::{Rgba, RgbaImage};
use std::collections::HashMap;

const CHANNEL_TOLERANCE: u8 = 4;
const ALLOWED_SHARE: f64 = 0.02;

fn differ(a: &Rgba<u8>, b: &Rgba<u8>) -> bool {
    (0..3).any(|channel| a[channel].abs_diff(b[channel]) > CHANNEL_TOLERANCE)
}

/// How many pixels are not the picture's most common colour.
pub fn drawn(picture: &RgbaImage) -> usize {
    let mut counts = HashMap::new();
    picture.pixels().for_each(|pixel| *counts.entry(pixel.0).or_insert(0) += 1);
    picture.pixels().len() - counts.into_values().max().unwrap_or(0)
}

/// The pixels that differ, as a share of those drawn in `expected`. A blank one matches nothing.
pub fn wrong_share(actual: &RgbaImage, expected: &RgbaImage) -> f64 {
    let wrong = actual.pixels().zip(expected.pixels()).filter(|(a, b)| differ(a, b));
    wrong.count() as f64 / drawn(expected) as f64
}

impl Studio {
    pub fn expect_alike(&mut self, name: &str, actual: &RgbaImage, expected: &RgbaImage) {
        let share = wrong_share(actual, expected);
        self.report(name, share <= ALLOWED_SHARE, &format!("{:.2}% differs", share * 100.0));
    }

    /// Shows that a comparison could have failed.
    pub fn expect_unlike(&mut self, name: &str, actual: &RgbaImage, other: &RgbaImage) {
        let share = wrong_share(actual, other);
        let detail = format!("{:.2}% differs, as it should", share * 100.0);
        self.report(name, share > 2.0 * ALLOWED_SHARE, &detail);
    }
}
