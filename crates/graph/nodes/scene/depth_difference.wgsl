//! Depth Difference
//! How far behind a point the opaque scene is, in the units of Scene Depth. It is negative where the
//! scene is in front.
//! @search scene depth difference, water depth, thickness
//! @unity Scene Depth Difference -- Eye is distance, and Linear01 is share
//! @setting units distance | share | raw
//! @in screen_uv default=surface.screen_uv
//! @in position default=surface.position -- In world space.
//! @example -> 4.4
//! @example screen_uv=0.2,0.2 units=share -> -0.036
//! @example position=0,10,0 units=raw -> 0.1875

//! @when units == distance
fn depth_difference(screen_uv: vec2f, position: vec3f) -> f32 {
    return host.scene_depth(screen_uv) - depth_in_view(position, host.view_from_world);
}

//! @when units == share
fn depth_difference(screen_uv: vec2f, position: vec3f) -> f32 {
    return (host.scene_depth(screen_uv) - depth_in_view(position, host.view_from_world)) / host.camera_range.y;
}

fn depth_difference(screen_uv: vec2f, position: vec3f) -> f32 {
    return buffer_depth(depth_in_view(position, host.view_from_world), host.clip_from_view)
        - buffer_depth(host.scene_depth(screen_uv), host.clip_from_view);
}
