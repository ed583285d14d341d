
fn host_view() -> bevy_render::view::View {
    return bevy_sprite::mesh2d_view_bindings::view;
}

fn host_this_frame(instance: u32) -> HostFrame {
    let world_from_object = bevy_sprite::mesh2d_functions::get_world_from_local(instance);
    let tag = bevy_sprite::mesh2d_functions::get_tag(instance);
    return host_frame_of(world_from_object, tag, bevy_sprite::mesh2d_view_bindings::globals);
}

// There are no lights in 2D, so white light comes from the viewer.
fn host_sun() -> mat2x3f {
    return mat2x3f(vec3f(0.0, 0.0, 1.0), vec3f(1.0));
}

@vertex
fn vs_main(in: HostVertex) -> HostVaryings {
    var out = host_vertex(in, host_rest_pose(in), host_this_frame(in.instance));
    out.position = host_view().clip_from_world * out.position;
    return out;
}

@fragment
fn fs_main(in: HostVaryings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    var color = host_pixel(in, is_front, host_this_frame(in.entity.x));
#ifdef SRGB_OUTPUT
    color = vec4f(bevy_render::color_operations::linear_to_srgb(color.rgb), color.a);
#else ifdef OKLAB_OUTPUT
    color = vec4f(bevy_render::color_operations::linear_rgb_to_oklab(color.rgb), color.a);
#endif
    return host_blendable(color);
}
