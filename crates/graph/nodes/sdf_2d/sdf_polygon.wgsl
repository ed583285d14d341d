//! Polygon SDF
//! The distance to a regular polygon that stands on a side, negative inside.
//! @search signed distance, hexagon, pentagon, octagon, ngon
//! @in point default=mesh.uv0
//! @in center default=0.5,0.5
//! @in sides default=6 range=3..12
//! @in radius default=0.35 range=0..0.5 -- To the corners, before they are rounded.
//! @in rounding range=0..0.5 -- The radius of the corners.
//! @example -> 0.1000644
//! @example point=0.55,0.6 sides=5 -> -0.1831559
//! @example point=0.5,0 sides=1 rounding=0.1 -> 0.25
//! @example point=0.8,0.9 radius=0 rounding=1 -> 0.5

fn sdf_polygon(point: vec2f, sides: i32, radius: f32, rounding: f32, center: vec2f) -> f32 {
    return polygon_distance(point - center, sides, radius, rounding);
}
