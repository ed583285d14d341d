//! Rotate About Axis
//! Turns a vector about an axis through the origin, by the right-hand rule. A zero axis leaves it
//! as it is.
//! @search turn, spin, rodrigues, rotate 3d
//! @unity Rotate About Axis -- The angle is in radians on a wire.
//! @in vector default=mesh.position
//! @in axis default=0,1,0 -- Its length does not matter.
//! @in angle angle
//! @example vector=1,0,0 axis=0,0,2 angle=1.5707964 -> 0,1,0
//! @example vector=1,2,3 axis=1,1,1 angle=2.0943951 -> 3,1,2
//! @example vector=1,2,3 axis=0,0,0 angle=1 -> 1,2,3

//! @when some axis != 0
//! @inline
fn rotate_axis(vector: vec3f, axis: vec3f, angle: f32) -> vec3f {
    let cosine: f32 = cos(angle);
    let sine: f32 = sin(angle);
    return turn_about(vector, normalize(axis), cosine, sine);
}

fn rotate_axis(vector: vec3f, axis: vec3f, angle: f32) -> vec3f {
    let unit = axis * inverseSqrt(max(dot(axis, axis), 1e-37));
    return turn_about(vector, unit, cos(angle), sin(angle));
}
