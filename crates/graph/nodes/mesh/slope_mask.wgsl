//! Slope Mask
//! 1 where the surface faces a direction, and 0 where it is too steep: for snow, moss and dust.
//! @search world aligned blend, top projection, up facing, snow
//! @in normal default=surface.normal
//! @in up default=0,1,0
//! @in angle default=0.7853982 angle -- The slope at which the mask is a half.
//! @in softness default=0.3490659 angle -- The span of slopes over which it fades.
//! @out out bounds=0..1.0001
//! @example normal=1,1,0 angle=0.8853982 softness=0.4 -> 0.84375
//! @example -> 0
//! @example normal=0,2,0 softness=0 -> 1

fn slope_mask(normal: vec3f, up: vec3f, angle: f32, softness: f32) -> f32 {
    let slope = safe_atan2(length(cross(normal, up)), dot(normal, up));
    return smoothstep(-0.5, 0.5, (angle - slope) / max(softness, 1e-6));
}
