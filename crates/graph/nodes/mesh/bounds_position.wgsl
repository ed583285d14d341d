//! Bounds Position
//! Where the point is in the mesh's box, from 0 to 1 on each axis. On a flat axis it is 0.5.
//! @search generated coordinates, bounding box uvw, normalized position, height gradient
//! @example -> 0.2666667,0.4,0.75

fn bounds_position() -> vec3f {
    let size = host.bounds_max - host.bounds_min;
    let share = (mesh.position - host.bounds_min) / max(size, vec3f(1e-20));
    return select(vec3f(0.5), share, size > vec3f(0.0));
}
