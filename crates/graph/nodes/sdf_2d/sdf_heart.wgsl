//! Heart SDF
//! The distance to a heart, upright in a picture, negative inside.
//! @search signed distance, love, health
//! @in point default=mesh.uv0
//! @in center default=0.5,0.5
//! @in size default=0.7 range=0..1 -- Its width.
//! @example -> 0.0852876
//! @example point=0.5,0.4 -> -0.1599242
//! @example point=0.6,0.6 -> -0.084835
//! @example point=0.52,1 -> 0.1811328

// A square that stands on a corner, with a half circle on each upper side.
fn sdf_heart(point: vec2f, size: f32, center: vec2f) -> f32 {
    let side = 0.5857864 * abs(size);
    let from_tip = vec2f(abs(point.x - center.x), center.y - point.y + 0.7803301 * side);
    let square = 0.7071068 * vec2f(from_tip.y + from_tip.x, from_tip.y - from_tip.x);
    let to_lobe = distance(square, vec2f(side, 0.5 * side)) - 0.5 * side;
    let to_body = select(length(min(square, vec2f(0.0))), -min(square.y, distance(square, vec2f(side))), square.y > 0.0);
    return select(to_body, to_lobe, square.x > side);
}
