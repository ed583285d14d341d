//! Rotation Matrix
//! The matrix that turns about an axis through the origin, by the right-hand rule. A zero axis gives
//! the identity.
//! @search axis angle matrix
//! @in axis default=0,1,0 -- Its length does not matter.
//! @in angle angle
//! @example axis=1,2,-2 angle=0.8 | split_matrix -> x=0.730406,0.5456359,0.4108389,0 y=-0.4108389,0.8315037,-0.3739157,0 z=-0.5456359,0.1043217,0.8315037,0 w=0,0,0,1
//! @example axis=0,0,0 angle=1 | split_matrix -> x=1,0,0,0 y=0,1,0,0 z=0,0,1,0 w=0,0,0,1

fn rotation_matrix(axis: vec3f, angle: f32) -> mat4x4f {
    let unit = direction_or(axis, vec3f(0.0));
    let x = turn_about(vec3f(1.0, 0.0, 0.0), unit, cos(angle), sin(angle));
    let y = turn_about(vec3f(0.0, 1.0, 0.0), unit, cos(angle), sin(angle));
    return affine_matrix(x, y, cross(x, y), vec3f(0.0));
}
