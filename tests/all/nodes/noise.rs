//! Properties of the noises and of the signed distances.

use crate::support::*;
use serde_json::json;

#[test]
fn the_hash_is_spread_over_zero_to_one() {
    let folder = folder_with(&showing("hash.out", json!({"hash": {"type": "hash"}})));
    let picture = render(folder.path(), "g.loom.json --flat --size 64x64");
    let mut quarters = [0; 4];
    for pixel in picture.pixels() {
        quarters[((shadeloom_media::image::srgb_to_linear(f32::from(pixel[0]) / 255.0) * 4.0)
            as usize)
            .min(3)] += 1;
    }
    assert!(quarters.iter().all(|count| (850..1200).contains(count)), "{quarters:?}");
}
