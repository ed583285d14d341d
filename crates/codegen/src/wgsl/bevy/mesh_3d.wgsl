
// The pixel that is being drawn, for the host's functions.
struct HostSurface {
    frag_coord: vec4f,
    position: vec3f,
    normal: vec3f,
    flags: u32,
}

var<private> host_surface: HostSurface;

#ifdef PREPASS_PIPELINE
@group(0) @binding(1) var<uniform> host_globals: bevy_render::globals::Globals;
#endif

fn host_view() -> bevy_render::view::View {
    return bevy_pbr::mesh_view_bindings::view;
}

fn host_this_frame(instance: u32) -> HostFrame {
#ifdef PREPASS_PIPELINE
    let globals = host_globals;
#else
    let globals = bevy_pbr::mesh_view_bindings::globals;
#endif
    let world_from_object = bevy_pbr::mesh_functions::get_world_from_local(instance);
    return host_frame_of(world_from_object, bevy_pbr::mesh_functions::get_tag(instance), globals);
}

#ifdef HOST_MOTION
fn host_last_frame(instance: u32) -> HostFrame {
    let view = bevy_pbr::prepass_bindings::previous_view_uniforms;
    var frame = host_this_frame(instance);
    frame.world_from_object = bevy_pbr::mesh_functions::get_previous_world_from_local(instance);
    frame.object_from_world = host_inverse(frame.world_from_object);
    frame.view_from_world = view.view_from_world;
    frame.world_from_view = host_inverse(view.view_from_world);
    frame.clip_from_view = view.clip_from_view;
    frame.view_from_clip = view.view_from_clip;
    frame.camera_position = frame.world_from_view[3].xyz;
    frame.time -= frame.delta_time;
    return frame;
}
#endif

// The direction toward the first directional light, and how bright it makes white.
fn host_sun() -> mat2x3f {
#ifndef PREPASS_PIPELINE
    if bevy_pbr::mesh_view_bindings::lights.n_directional_lights > 0u {
        let sun = &bevy_pbr::mesh_view_bindings::lights.directional_lights[0];
        return mat2x3f((*sun).direction_to_light, (*sun).color.rgb * host_view().exposure / 3.14159265);
    }
#endif
    return mat2x3f(vec3f(0.0, 1.0, 0.0), vec3f(0.0));
}

@vertex
fn vs_main(in: HostVertex) -> HostVaryings {
    let frame = host_this_frame(in.instance);
    let pose = host_posed(in, frame, false);
    var out = host_vertex(in, pose, frame);
    out.world_position = out.position.xyz;
    out.world_normal = host_turned(frame.world_from_object, pose.normal);
    out.position = host_view().clip_from_world * out.position;
    out.entity.z = bevy_pbr::mesh_bindings::mesh[in.instance].flags;
#ifdef VISIBILITY_RANGE_DITHER
    out.entity.w = bitcast<u32>(bevy_pbr::mesh_functions::get_visibility_range_dither_level(in.instance, frame.world_from_object[3]));
#endif
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    out.position.z = min(out.position.z, 1.0);
#endif
#ifdef HOST_MOTION
    let last = host_last_frame(in.instance);
    out.last_position = host_vertex(in, host_posed(in, last, true), last).position.xyz;
#endif
    return out;
}

fn host_color(in: HostVaryings, is_front: bool) -> vec4f {
    // The mesh's normals say nothing of a surface that the graph has moved.
    let facet = cross(dpdy(in.world_position), dpdx(in.world_position));
    let is_faceted = host_displaces || all(in.world_normal == vec3f(0.0));
    let normal = select(select(-in.world_normal, in.world_normal, is_front), facet, is_faceted);
    host_surface = HostSurface(in.position, in.world_position, host_unit(normal), in.entity.z);
    let color = host_pixel(in, is_front, host_this_frame(in.entity.x));
#ifdef VISIBILITY_RANGE_DITHER
    bevy_pbr::pbr_functions::visibility_range_dither(in.position, bitcast<i32>(in.entity.w));
#endif
#ifdef PREPASS_PIPELINE
    // What is mostly clear casts no shadow.
    if color.a < 0.5 {
        discard;
    }
#endif
    return color;
}

#ifndef PREPASS_PIPELINE
@fragment
fn fs_main(in: HostVaryings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return host_blendable(host_color(in, is_front));
}
#else ifdef PREPASS_FRAGMENT
@fragment
fn fs_main(in: HostVaryings, @builtin(front_facing) is_front: bool) -> bevy_pbr::prepass_io::FragmentOutput {
    _ = host_color(in, is_front);
    var out: bevy_pbr::prepass_io::FragmentOutput;
    let now = host_view().unjittered_clip_from_world * vec4f(in.world_position, 1.0);
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    out.frag_depth = now.z;
#endif
#ifdef NORMAL_PREPASS
    out.normal = vec4f(host_surface.normal * 0.5 + 0.5, 1.0);
#endif
#ifdef HOST_MOTION
    let last = bevy_pbr::prepass_bindings::previous_view_uniforms.clip_from_world * vec4f(in.last_position, 1.0);
    out.motion_vector = (now.xy / now.w - last.xy / last.w) * vec2f(0.5, -0.5);
#endif
    return out;
}
#else
@fragment
fn fs_main(in: HostVaryings, @builtin(front_facing) is_front: bool) {
    _ = host_color(in, is_front);
}
#endif
