// The opaque scene's colour.
fn host_scene_color(screen_uv: vec2f) -> vec3f {
    return textureSampleLevel(host_color_image, host_sampler, screen_uv, 0.0).rgb;
}
