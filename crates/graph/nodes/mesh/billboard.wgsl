//! Billboard
//! Turns a mesh that faces +Z toward the camera; link it to the output's position. Upright turns
//! about the world's Y axis only, as for trees.
//! @search face camera, sprite, impostor, look at camera, particle
//! @setting turn free | upright
//! @in position default=mesh.position -- In object space.
//! @example position=1,2,3 -> 2,3,1
//! @example position=1,2,3 turn=upright -> -3,2,1

// Lays a point out along three axes of the world, keeping the object's place and scale.
fn along_axes(point: vec3f, axes: mat3x3f, world_from_object: mat4x4f, object_from_world: mat4x4f) -> vec3f {
    return (object_from_world * vec4f(axes * (point * axis_lengths(world_from_object)), 0.0)).xyz;
}

//! @when turn == free
fn billboard(position: vec3f) -> vec3f {
    let axes = mat3x3f(host.world_from_view[0].xyz, host.world_from_view[1].xyz, host.world_from_view[2].xyz);
    return along_axes(position, axes, host.world_from_object, host.object_from_world);
}

fn billboard(position: vec3f) -> vec3f {
    let up = vec3f(0.0, 1.0, 0.0);
    let front = unit_or_z(cross(host.world_from_view[0].xyz, up));
    let axes = mat3x3f(cross(up, front), up, front);
    return along_axes(position, axes, host.world_from_object, host.object_from_world);
}
