//! Linear Ramp
//! Rises evenly from 0 at one point to 1 at another.
//! @search linear gradient, fade, wipe, gradient texture
//! @in point default=mesh.uv0
//! @in start default=0,0.5
//! @in end default=1,0.5
//! @out out bounds=0..1
//! @example -> 0.3
//! @example start=0,0 end=0.5,0.5 -> 0.4
//! @example point=2,0 -> 1
//! @example start=1,1 end=1,1 -> 0

fn linear_ramp(point: vec2f, start: vec2f, end: vec2f) -> f32 {
    let along = end - start;
    return saturate(dot(point - start, along) / max(dot(along, along), 1e-20));
}
