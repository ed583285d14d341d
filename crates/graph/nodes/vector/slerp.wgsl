//! Slerp
//! Swings from direction A to direction B at a steady rate as T goes from 0 to 1, and blends their
//! lengths.
//! @search spherical interpolation, blend directions, arc
//! @in a default=1,0,0
//! @in b default=0,1,0
//! @in t default=0.5 range=0..1
//! @example t=0.3333333 -> 0.8660254,0.5,0
//! @example a=1,2,2 b=0,-3,4 t=0.25 -> 1.036997,1.329008,3.067307
//! @example a=0,1,0 b=0,3,0 -> 0,2,0
//! @example a=0,1,0 b=0,-1,0 -> 1,0,0
//! @example a=1,0,0 b=-1,0,0 -> 0,0,1
//! @example a=0,0,0 b=0,4,0 t=0.25 -> 0,1,0
//! @example a=0,0,4 b=0,0,0 t=0.25 -> 0,0,3
//! @example a=0,0,0 b=0,0,0 -> 0,0,0

fn slerp(a: vec3f, b: vec3f, t: f32) -> vec3f {
    let start = direction_or(a, direction_or(b, vec3f(1.0, 0.0, 0.0)));
    let end = direction_or(b, start);
    let angle = t * safe_atan2(length(cross(start, end)), dot(start, end));
    let direction = start * cos(angle) + perpendicular_toward(start, end) * sin(angle);
    return direction * mix(length(a), length(b), t);
}
