//! Cone SDF
//! The distance to a cone along the Y axis, pointed or cut off, negative inside.
//! @search signed distance, frustum, spike, raymarch
//! @in point default=mesh.position
//! @in bottom default=0.3 range=0..1 -- The radius at the bottom.
//! @in top range=0..1 -- The radius at the top.
//! @in height default=0.6 range=0..2
//! @example -> 0.2236068
//! @example point=0.05,1,0.02 top=0.1 center=0,1,0 -> -0.1386485
//! @example point=0.1,-0.28,0 -> -0.02
//! @example point=0.1,0.5,0 height=0 -> 0.5

fn sdf_cone(point: vec3f, bottom: f32, top: f32, height: f32, center: vec3f) -> f32 {
    let profile = vec2f(distance(point.xz, center.xz), point.y - center.y);
    let low = vec2f(bottom, -0.5 * abs(height));
    let high = vec2f(top, 0.5 * abs(height));
    let beyond = vec2f(max(profile.x - select(top, bottom, profile.y < 0.0), 0.0), abs(profile.y) - high.y);
    let away = min(length(beyond), segment_distance(profile, low, high));
    return select(away, -away, beyond.y < 0.0 && side_of_line(profile, low, high) > 0.0);
}
