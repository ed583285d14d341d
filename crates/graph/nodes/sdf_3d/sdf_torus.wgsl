//! Torus SDF
//! The distance to a ring around the Y axis, negative inside.
//! @search signed distance, doughnut, donut, raymarch
//! @in point default=mesh.position
//! @in radius default=0.3 range=0..1 -- To the middle of the tube.
//! @in tube default=0.1 range=0..0.5 -- The radius of the tube.
//! @example point=0,0.4,0 -> 0.4
//! @example point=0.18,1,0.24 center=0,1,0 -> -0.1

fn sdf_torus(point: vec3f, radius: f32, tube: f32, center: vec3f) -> f32 {
    let offset = point - center;
    return length(vec2f(length(offset.xz) - radius, offset.y)) - tube;
}
