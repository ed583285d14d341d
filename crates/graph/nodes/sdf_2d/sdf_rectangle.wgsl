//! Rectangle SDF
//! The distance to a rectangle with sharp or round corners, negative inside.
//! @search signed distance, box 2d, square, rounded
//! @in point default=mesh.uv0
//! @in center default=0.5,0.5
//! @in size default=0.6,0.4
//! @in rounding range=0..0.5 -- The radius of the corners.
//! @example point=1.1,1.1 -> 0.5
//! @example point=0.6,0.55 -> -0.15
//! @example point=1,1 rounding=0.1 -> 0.4
//! @example point=0.9,0.9 rounding=9 -> 0.3

fn sdf_rectangle(point: vec2f, size: vec2f, rounding: f32, center: vec2f) -> f32 {
    return rectangle_distance(point - center, size, rounding);
}
