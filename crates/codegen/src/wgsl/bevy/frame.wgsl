
// What the graph can read of one entity in one frame.
struct HostFrame {
    world_from_object: mat4x4f,
    object_from_world: mat4x4f,
    view_from_world: mat4x4f,
    world_from_view: mat4x4f,
    clip_from_view: mat4x4f,
    view_from_clip: mat4x4f,
    camera_position: vec3f,
    camera_range: vec2f,
    screen_size: vec2f,
    time: f32,
    delta_time: f32,
    tag: u32,
}

// A vertex after morphs and skinning, in the entity's space.
struct HostPose {
    position: vec3f,
    normal: vec3f,
    tangent: vec4f,
    skin: mat4x4f,
    index: f32,
}

fn host_frame_of(world_from_object: mat4x4f, tag: u32, globals: bevy_render::globals::Globals) -> HostFrame {
    let view = host_view();
    // While a light draws its shadows, the view is the light's but this position is still a camera's.
    let camera_position = view.lod_view_world_position;
    return HostFrame(
        world_from_object, host_inverse(world_from_object),
        view.view_from_world, view.world_from_view, view.clip_from_view, view.view_from_clip,
        camera_position, host_camera_range(view), view.viewport.zw,
        globals.time, globals.delta_time, tag,
    );
}

fn host_camera_range(view: bevy_render::view::View) -> vec2f {
    let nearest = view.view_from_clip * vec4f(0.0, 0.0, 1.0, 1.0);
    let near = -nearest.z / nearest.w;
    // A perspective matrix has no far plane, but the frustum that culls does.
    return vec2f(near, max(dot(view.frustum[5], vec4f(view.world_position, 1.0)), near));
}

// The inverse transpose of a transform's turn and scale, which carries normals.
fn host_normal_matrix(transform: mat4x4f) -> mat3x3f {
    let x = transform[0].xyz;
    let y = transform[1].xyz;
    let z = transform[2].xyz;
    let volume = dot(x, cross(y, z));
    return mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * select(1.0 / volume, 0.0, volume == 0.0);
}

fn host_inverse(transform: mat4x4f) -> mat4x4f {
    let back = transpose(host_normal_matrix(transform));
    return mat4x4f(vec4f(back[0], 0.0), vec4f(back[1], 0.0), vec4f(back[2], 0.0), vec4f(back * -transform[3].xyz, 1.0));
}

fn host_unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

fn host_turned(transform: mat4x4f, normal: vec3f) -> vec3f {
    return host_unit(host_normal_matrix(transform) * normal);
}

// An 8-bit target clamps a colour before it blends, so alpha must dim a bright one first.
fn host_blendable(color: vec4f) -> vec4f {
    return select(color, vec4f(color.rgb * color.a, color.a), host_premultiplies);
}

fn host_rest_pose(in: HostVertex) -> HostPose {
    var pose: HostPose;
    pose.position = in.position;
#ifdef HAS_NORMAL
    pose.normal = in.normal;
#endif
#ifdef HAS_TANGENT
    pose.tangent = in.tangent;
#endif
#ifdef HAS_VERTEX_INDEX
    pose.index = in.vertex_index;
#endif
    pose.skin = mat4x4f(vec4f(1.0, 0.0, 0.0, 0.0), vec4f(0.0, 1.0, 0.0, 0.0), vec4f(0.0, 0.0, 1.0, 0.0), vec4f(0.0, 0.0, 0.0, 1.0));
    return pose;
}
