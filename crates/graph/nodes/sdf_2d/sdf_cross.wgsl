//! Cross SDF
//! The distance to a plus sign, negative inside.
//! @search signed distance, plus, crosshair, medical
//! @in point default=mesh.uv0
//! @in center default=0.5,0.5
//! @in size default=0.7 range=0..1 -- From tip to tip.
//! @in width default=0.2 range=0..1 -- Of the arms.
//! @example point=0.8,0.75 -> 0.15
//! @example point=0.53,0.56 -> -0.0806226
//! @example point=0.5,0.18 -> -0.03
//! @example point=0.5,0.5 width=9 -> -0.35

fn sdf_cross(point: vec2f, size: f32, width: f32, center: vec2f) -> f32 {
    let away = abs(point - center);
    let folded = vec2f(max(away.x, away.y), min(away.x, away.y));
    let arm = 0.5 * vec2f(size, min(width, size));
    let to_arm = corner_distance(folded - arm);
    let depth = min(arm.x - folded.x, length(max(arm.y - folded, vec2f(0.0))));
    return select(to_arm, -depth, to_arm < 0.0);
}
