//! Rotate Between
//! Gives a vector the shortest turn that takes direction A to direction B. If either is zero, it is
//! left as it is.
//! @search align, from to rotation, orient, aim
//! @in vector default=mesh.position
//! @in a default=0,1,0
//! @in b default=0,1,0
//! @example vector=1,2,3 a=2,0,0 b=0,3,0 -> -2,1,3
//! @example vector=1,2,3 a=1,1,0 b=-1,2,2 -> -1.963303,-0.8651239,3.065453
//! @example vector=1,2,3 b=0,-1,0 -> -1,-2,3
//! @example vector=1,2,3 a=0,0,0 b=1,1,0 -> 1,2,3
//! @example vector=1,2,3 b=0,0,0 -> 1,2,3

// Two reflections make a turn, with no trigonometry.
fn rotate_between(vector: vec3f, a: vec3f, b: vec3f) -> vec3f {
    let start = direction_or(a, direction_or(b, vec3f(0.0, 1.0, 0.0)));
    let between = start + direction_or(b, start);
    let is_opposite = dot(between, between) < 1e-7;
    let halfway = select(normalize(between), perpendicular_toward(start, between), is_opposite);
    return reflect(reflect(vector, start), halfway);
}
