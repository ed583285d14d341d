    let view = host_view();
    var depth = 0.0;
#ifdef DEPTH_PREPASS
    let pixel = view.viewport.xy + min(saturate(screen_uv) * view.viewport.zw, view.viewport.zw - 1.0);
    depth = bevy_pbr::prepass_utils::prepass_depth(vec4f(pixel, 0.0, 0.0), 0u);
#endif
    let seen = view.view_from_clip * vec4f(0.0, 0.0, depth, 1.0);
    // With no far plane, w is 0 where nothing was drawn.
    return min(-seen.z / max(seen.w, 1e-20), host_camera_range(view).y);
