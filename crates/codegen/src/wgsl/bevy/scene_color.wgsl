    let viewport = host_view().viewport;
    let pixel = viewport.xy + clamp(screen_uv * viewport.zw, vec2f(0.5), viewport.zw - 0.5);
    return textureSampleLevel(
        bevy_pbr::mesh_view_bindings::view_transmission_texture,
        bevy_pbr::mesh_view_bindings::view_transmission_sampler,
        pixel / vec2f(textureDimensions(bevy_pbr::mesh_view_bindings::view_transmission_texture)),
        0.0,
    ).rgb;
