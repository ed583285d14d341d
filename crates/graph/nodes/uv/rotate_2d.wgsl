//! Rotate 2D
//! Turns a point about a centre, from +X toward +Y: counter-clockwise where Y is up.
//! @search rotator, turn, rotate uv
//! @unity Rotate -- the same angle gives the same picture, as Unity's V runs the other way
//! @in point default=mesh.uv0
//! @in angle angle
//! @in center default=0.5,0.5
//! @example point=1,0 center=0,0 angle=1.5707964 -> 0,1
//! @example point=1,0.5 angle=3.1415927 -> 0,0.5

// `heading` is where +X goes.
fn turn(point: vec2f, heading: vec2f) -> vec2f {
    return vec2f(heading.x * point.x - heading.y * point.y, heading.y * point.x + heading.x * point.y);
}

//! @when center == 0
//! @inline
fn rotate_2d(point: vec2f, angle: f32, center: vec2f) -> vec2f {
    let heading: vec2f = vec2f(cos(angle), sin(angle));
    return turn(point, heading);
}

//! @inline
fn rotate_2d(point: vec2f, angle: f32, center: vec2f) -> vec2f {
    let heading: vec2f = vec2f(cos(angle), sin(angle));
    return turn(point - center, heading) + center;
}
