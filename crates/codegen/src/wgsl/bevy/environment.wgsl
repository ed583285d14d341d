
#ifndef PREPASS_PIPELINE
// The ambient light and the environment maps at this pixel, exposed: as a matt surface that faces
// `direction` has them, and as a surface of this roughness mirrors them from there.
fn host_environment(direction: vec3f, roughness: f32) -> mat2x3f {
    let view = host_view();
    let ambient = bevy_pbr::mesh_view_bindings::lights.ambient_color.rgb;
    var light = mat2x3f(ambient, ambient);
#ifdef ENVIRONMENT_MAP
    let view_z = (view.view_from_world * vec4f(host_surface.position, 1.0)).z;
    let cluster = bevy_pbr::clustered_forward::view_fragment_cluster_index(host_surface.frag_coord.xy, view_z, view.clip_from_view[3].w == 1.0);
    var probes = bevy_pbr::clustered_forward::unpack_clusterable_object_index_ranges(cluster);
    // A cube map has no answer for a zero vector.
    let toward = select(direction, vec3f(0.0, 1.0, 0.0), all(direction == vec3f(0.0)));
    let layer = bevy_pbr::lighting::LayerLightingInput(toward, toward, 1.0, roughness, roughness * roughness);
    let maps = bevy_pbr::environment_map::compute_radiances(layer, &probes, host_surface.position, false);
    light += mat2x3f(maps.irradiance, maps.radiance);
#endif
    return light * view.exposure;
}
#endif
