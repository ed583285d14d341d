// What node code reads as `surface.NAME`. Each is computed once in a stage, where it is first needed.

fn position() -> vec3f {
    return (host.world_from_object * vec4f(mesh.displaced_position, 1.0)).xyz;
}

//! @inline
fn normal() -> vec3f {
    let outward: vec3f = normalize((vec4f(mesh.displaced_normal, 0.0) * host.object_from_world).xyz);
    let inward: vec3f = -outward;
    return select(inward, outward, host.front_facing);
}

//! @inline
fn tangent() -> vec3f {
    let along_u: vec3f = (host.world_from_object * vec4f(mesh.tangent.xyz, 0.0)).xyz;
    let level: vec3f = along_u - surface.normal * dot(surface.normal, along_u);
    let front: vec3f = level * inverseSqrt(max(dot(level, level), 1e-30));
    let back: vec3f = -front;
    return select(back, front, host.front_facing);
}

// A mirroring transform and a back face each reverse the cross product.
//! @inline
fn bitangent() -> vec3f {
    let handedness: f32 = sign(mesh.tangent.w * determinant(host.world_from_object));
    let front: vec3f = cross(surface.normal, surface.tangent) * handedness;
    let back: vec3f = -front;
    return select(back, front, host.front_facing);
}

// An orthographic camera looks the same way at every point.
//! @inline
fn view() -> vec3f {
    let is_orthographic: bool = host.clip_from_view[3].w == 1.0;
    return normalize(select(host.camera_position - surface.position, host.world_from_view[2].xyz, is_orthographic));
}

//! @inline
fn screen_uv() -> vec2f {
    let clip_position: vec4f = host.clip_from_view * (host.view_from_world * vec4f(surface.position, 1.0));
    return clip_position.xy / clip_position.w * vec2f(0.5, -0.5) + 0.5;
}

fn depth() -> f32 {
    return -(host.view_from_world * vec4f(surface.position, 1.0)).z;
}
