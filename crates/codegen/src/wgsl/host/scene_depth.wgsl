// How far in front of the camera the opaque scene is.
fn host_scene_depth(screen_uv: vec2f) -> f32 {
    let size = textureDimensions(host_depth_image);
    let pixel = min(vec2u(saturate(screen_uv) * vec2f(size)), size - 1u);
    let seen = host_view.view_from_clip * vec4f(0.0, 0.0, textureLoad(host_depth_image, pixel, 0).r, 1.0);
    // With no far plane, w is 0 where nothing was drawn.
    return min(-seen.z / max(seen.w, 1e-20), host_view.camera_range.y);
}
