
// The graph sees a vertex after its morphs and its joints have moved it.
fn host_posed(in: HostVertex, frame: HostFrame, is_last_frame: bool) -> HostPose {
    var pose = host_rest_pose(in);
    let index = in.index - bevy_pbr::mesh_bindings::mesh[in.instance].first_vertex_index;
    pose.index = f32(index);
#ifdef MORPH_TARGETS
    for (var shape = 0u; shape < bevy_pbr::morph::layer_count(in.instance); shape++) {
        var weight = bevy_pbr::morph::weight_at(shape, in.instance);
#ifdef HOST_MOTION
#ifdef HAS_PREVIOUS_MORPH
        if is_last_frame {
            weight = bevy_pbr::morph::prev_weight_at(shape, in.instance);
        }
#endif
#endif
        if weight != 0.0 {
            pose.position += weight * bevy_pbr::morph::morph_position(index, shape, in.instance);
            pose.normal += weight * bevy_pbr::morph::morph_normal(index, shape, in.instance);
            pose.tangent += weight * vec4f(bevy_pbr::morph::morph_tangent(index, shape, in.instance), 0.0);
        }
    }
    pose.normal = host_unit(pose.normal);
#endif
#ifdef SKINNED
    var world_from_rest = bevy_pbr::skinning::skin_model(in.joints, in.weights, in.instance);
#ifdef HOST_MOTION
#ifdef HAS_PREVIOUS_SKIN
    if is_last_frame {
        world_from_rest = bevy_pbr::skinning::skin_prev_model(in.joints, in.weights, in.instance);
    }
#endif
#endif
    pose.skin = frame.object_from_world * world_from_rest;
    pose.position = (pose.skin * vec4f(pose.position, 1.0)).xyz;
    pose.normal = host_turned(pose.skin, pose.normal);
    pose.tangent = vec4f(host_unit((pose.skin * vec4f(pose.tangent.xyz, 0.0)).xyz), pose.tangent.w);
#endif
    return pose;
}
