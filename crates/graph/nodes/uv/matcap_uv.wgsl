//! Matcap UV
//! UVs into a picture of a shaded ball, which then lends its look to any shape.
//! @search material capture, lit sphere, sphere map
//! @in normal default=surface.normal -- In world space.
//! @example normal=1,0,0 -> 0.9726865,0.5411322
//! @example normal=0,3,4 -> 0.4022028,0.9586243
//! @example normal=@view_direction -> 0.5,0.5

// The axes follow each pixel's own view ray, so that the ball does not smear at the screen's edge.
fn matcap_uv(normal: vec3f) -> vec2f {
    let right = unit_or_z(cross(host.world_from_view[1].xyz, surface.view));
    let down = cross(right, surface.view);
    return 0.5 + 0.5 * (unit_or_z(normal) * mat2x3f(right, down));
}
