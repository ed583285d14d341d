// What node code reads as `surface.NAME`. Each is computed once, where it is first needed: the first
// five for each vertex, and the rest in the stage that reads them.

fn position() -> vec3f {
    return (host.world_from_object * vec4f(mesh.displaced_position, 1.0)).xyz;
}

fn rest_position() -> vec3f {
    return (host.world_from_object * vec4f(mesh.position, 1.0)).xyz;
}

fn raw_normal() -> vec3f {
    return (vec4f(mesh.displaced_normal, 0.0) * host.object_from_world).xyz;
}

fn rest_normal() -> vec3f {
    return (vec4f(mesh.normal, 0.0) * host.object_from_world).xyz;
}

// A mirroring transform reverses the bitangent.
//! @inline
fn raw_tangent() -> vec4f {
    let along_u: vec3f = (host.world_from_object * vec4f(mesh.tangent.xyz, 0.0)).xyz;
    return vec4f(along_u, mesh.tangent.w * sign(determinant(host.world_from_object)));
}

//! @inline
fn normal() -> vec3f {
    let outward: vec3f = normalize(surface.raw_normal);
    let inward: vec3f = -outward;
    return select(inward, outward, host.front_facing);
}

//! @inline
fn tangent() -> vec3f {
    let level: vec3f = surface.raw_tangent.xyz - surface.normal * dot(surface.normal, surface.raw_tangent.xyz);
    let front: vec3f = level * inverseSqrt(max(dot(level, level), 1e-30));
    let back: vec3f = -front;
    return select(back, front, host.front_facing);
}

//! @inline
fn bitangent() -> vec3f {
    let front: vec3f = cross(surface.normal, surface.tangent) * sign(surface.raw_tangent.w);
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
