//! Circle SDF
//! The distance to a circle, negative inside.
//! @search signed distance, disc, round
//! @in point default=mesh.uv0
//! @in center default=0.5,0.5
//! @in radius default=0.3 range=0..0.5
//! @example point=0.8,0.9 -> 0.2
//! @example point=0.5,0.5 -> -0.3

fn sdf_circle(point: vec2f, radius: f32, center: vec2f) -> f32 {
    return distance(point, center) - radius;
}
