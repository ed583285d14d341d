//! Scene Depth
//! How far in front of the camera the opaque scene is: as a distance, as a share of the camera's far
//! distance, or as the depth buffer holds it.
//! @search depth buffer, depth texture, z buffer, eye depth
//! @unity Scene Depth -- Eye is distance, and Linear01 is share
//! @setting units distance | share | raw
//! @in screen_uv default=surface.screen_uv
//! @example -> 16
//! @example screen_uv=0.8,0.2 units=share -> 0.32
//! @example screen_uv=0.2,0.2 units=raw -> 0.125

//! @when units == distance
fn scene_depth(screen_uv: vec2f) -> f32 {
    return host.scene_depth(screen_uv);
}

//! @when units == share
fn scene_depth(screen_uv: vec2f) -> f32 {
    return host.scene_depth(screen_uv) / host.camera_range.y;
}

fn scene_depth(screen_uv: vec2f) -> f32 {
    return buffer_depth(host.scene_depth(screen_uv), host.clip_from_view);
}
