// A vector scaled to length 1, or +Z if it has none.
fn unit_or_z(vector: vec3f) -> vec3f {
    return direction_or(vector, vec3f(0.0, 0.0, 1.0));
}

// A world direction along the surface's tangent, bitangent and normal.
fn tangent_from_world(vector: vec3f, tangent: vec3f, bitangent: vec3f, normal: vec3f) -> vec3f {
    return vector * mat3x3f(tangent, bitangent, normal);
}

// A tangent-space direction along U, V and the normal. V runs down, and a back face's tangents are reversed.
fn along_uv(vector: vec3f, front_facing: bool) -> vec3f {
    return vector * select(vec3f(-1.0, 1.0, 1.0), vec3f(1.0, -1.0, 1.0), front_facing);
}

// A point in view space as its screen UV, and its distance in front of the camera.
fn screen_from_view(point: vec3f, clip_from_view: mat4x4f) -> vec3f {
    let clip = clip_from_view * vec4f(point, 1.0);
    return vec3f(clip.xy / select(clip.w, 1.0, clip.w == 0.0) * vec2f(0.5, -0.5) + 0.5, -point.z);
}

// The point in view space that is at a screen UV, and at a distance in front of the camera.
fn view_from_screen(screen_uv: vec2f, depth: f32, clip_from_view: mat4x4f) -> vec3f {
    let on_axis = clip_from_view * vec4f(0.0, 0.0, -depth, 1.0);
    let clip = (screen_uv - 0.5) * vec2f(2.0, -2.0) * on_axis.w;
    return vec3f((clip - on_axis.xy) / vec2f(clip_from_view[0].x, clip_from_view[1].y), -depth);
}

// What the depth buffer holds for a distance in front of the camera.
fn buffer_depth(depth: f32, clip_from_view: mat4x4f) -> f32 {
    let clip = clip_from_view * vec4f(0.0, 0.0, -depth, 1.0);
    return clip.z / max(clip.w, 1e-20);
}

// How the surface runs in the world from one pixel to the next, across and down. The differences are
// taken in object space, where they stay exact however far off the object is.
fn pixel_steps(position: vec3f, world_from_object: mat4x4f) -> mat2x3f {
    let axes = mat3x3f(world_from_object[0].xyz, world_from_object[1].xyz, world_from_object[2].xyz);
    return axes * mat2x3f(dpdx(position), dpdy(position));
}

// The scale of a matrix along each of its axes.
fn axis_lengths(matrix: mat4x4f) -> vec3f {
    return vec3f(length(matrix[0].xyz), length(matrix[1].xyz), length(matrix[2].xyz));
}

// How far in front of the camera a point in the world is.
fn depth_in_view(point: vec3f, view_from_world: mat4x4f) -> f32 {
    return -(view_from_world * vec4f(point, 1.0)).z;
}
