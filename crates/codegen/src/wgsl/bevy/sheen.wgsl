
#ifndef PREPASS_PIPELINE
// A white matt surface that faces `light`, which therefore shows just how bright that is.
fn host_facing(position: vec3f, light: vec3f) -> bevy_pbr::lighting::LightingInput {
    var matt: bevy_pbr::lighting::LightingInput;
    matt.layers[0] = bevy_pbr::lighting::LayerLightingInput(light, light, 1.0, 1.0, 1.0);
    matt.layers[1] = matt.layers[0];
    matt.P = position;
    matt.V = light;
    matt.diffuse_color = vec3f(1.0);
    matt.F_ab = vec2f(1.0, 0.0);
    return matt;
}

// What a white sheen reflects of the suns, lamps and spotlights, exposed. Bevy has no sheen.
fn host_sheen_light(pbr: bevy_pbr::pbr_types::PbrInput, roughness: f32) -> vec3f {
    let view_z = (host_view().view_from_world * pbr.world_position).z;
    let has_shadows = (pbr.flags & bevy_pbr::mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT) != 0u;
    var sum = vec3f(0.0);
    for (var id = 0u; id < bevy_pbr::mesh_view_bindings::lights.n_directional_lights; id++) {
        let sun = &bevy_pbr::mesh_view_bindings::lights.directional_lights[id];
        var matt = host_facing(pbr.world_position.xyz, (*sun).direction_to_light);
        var light = bevy_pbr::lighting::directional_light(id, &matt, true);
        if has_shadows && ((*sun).flags & bevy_pbr::mesh_view_types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
            light *= bevy_pbr::shadows::fetch_directional_shadow(id, pbr.world_position, pbr.world_normal, view_z, pbr.frag_coord.xy);
        }
        sum += light * host_sheen(pbr.N, pbr.V, matt.V, roughness).x;
    }
    let cluster = bevy_pbr::clustered_forward::view_fragment_cluster_index(pbr.frag_coord.xy, view_z, pbr.is_orthographic);
    let near = bevy_pbr::clustered_forward::unpack_clusterable_object_index_ranges(cluster);
    for (var at = near.first_point_light_index_offset; at < near.first_reflection_probe_index_offset; at++) {
        let id = bevy_pbr::clustered_forward::get_clusterable_object_id(at);
        let lamp = &bevy_pbr::mesh_view_bindings::clustered_lights.data[id];
        var matt = host_facing(pbr.world_position.xyz, host_unit((*lamp).position_radius.xyz - pbr.world_position.xyz));
        let casts = has_shadows && ((*lamp).flags & bevy_pbr::mesh_view_types::POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u;
        var light: vec3f;
        if at < near.first_spot_light_index_offset {
            light = bevy_pbr::lighting::point_light(id, &matt, true, true);
            if casts {
                light *= bevy_pbr::shadows::fetch_point_shadow(id, pbr.world_position, pbr.world_normal, pbr.frag_coord.xy);
            }
        } else {
            light = bevy_pbr::lighting::spot_light(id, &matt, true);
            if casts {
                light *= bevy_pbr::shadows::fetch_spot_shadow(id, pbr.world_position, pbr.world_normal, (*lamp).shadow_map_near_z, pbr.frag_coord.xy);
            }
        }
        sum += light * host_sheen(pbr.N, pbr.V, matt.V, roughness).x;
    }
    return sum * host_view().exposure;
}
#endif
