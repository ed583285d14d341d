//! Object
//! The object's place, scale and bounding box, in world space.
//! @search origin, pivot, object position, object scale, bounds, object info
//! @unity Object
//! @out scale bounds=0..inf -- The lengths of its three axes.
//! @out bounds_size -- The width, height and depth of the box, which lies along the world's axes.
//! @example -> position=1,2,3 scale=1,1,1 bounds_min=-2,0,1 bounds_max=2,6,4 bounds_size=4,6,3

struct ObjectFacts {
    position: vec3f,
    scale: vec3f,
    bounds_min: vec3f,
    bounds_max: vec3f,
    bounds_size: vec3f,
}

// The size of the upright box around a turned one.
fn turned_box_size(size: vec3f, matrix: mat4x4f) -> vec3f {
    return mat3x3f(abs(matrix[0].xyz), abs(matrix[1].xyz), abs(matrix[2].xyz)) * size;
}

//! @inline
fn object() -> ObjectFacts {
    let middle: vec3f = (host.world_from_object * vec4f((host.bounds_min + host.bounds_max) * 0.5, 1.0)).xyz;
    let size: vec3f = turned_box_size(host.bounds_max - host.bounds_min, host.world_from_object);
    return ObjectFacts(
        host.world_from_object[3].xyz,
        axis_lengths(host.world_from_object),
        middle - size * 0.5,
        middle + size * 0.5,
        size,
    );
}
