//! Segment SDF
//! The distance to a line between two points, with round ends, negative inside.
//! @search signed distance, line, capsule 2d, stick
//! @in point default=mesh.uv0
//! @in start default=0.25,0.75
//! @in end default=0.75,0.25
//! @in width default=0.1 range=0..0.5
//! @example point=0.6,0.6 -> 0.0914214
//! @example point=1.05,-0.15 -> 0.45
//! @example point=0.3,0.4 start=0,0 end=0,0 -> 0.45

fn sdf_segment(point: vec2f, start: vec2f, end: vec2f, width: f32) -> f32 {
    return segment_distance(point, start, end) - 0.5 * width;
}
