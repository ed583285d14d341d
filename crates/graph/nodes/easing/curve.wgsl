//! Curve
//! Reshapes X by a curve that you draw through points. It is flat beyond its ends, and two points at
//! one x make a jump.
//! @search float curve, animation curve, spline, profile, response
//! @count 2..15 default=2
//! @editor curve
//! @setting shape smooth | linear | steps
//! @in x default=0.5
//! @in point_# default=#%,#% -- The points go in order of rising x.
//! @example x=-1,0.3,0.8,2 -> 0,0.3,0.8,1
//! @example x=0.1,0.2,0.45,0.9 count=4 point_1=0,0.1 point_2=0.2,0.6 point_3=0.6,1 point_4=1,0.2 -> 0.3767857,0.6,0.9236607,0.4375
//! @example x=-1,0.1,0.9,2 shape=linear count=4 point_1=0,0.1 point_2=0.2,0.6 point_3=0.6,1 point_4=1,0.2 -> 0.1,0.35,0.4,0.2
//! @example x=-1,0.2,0.9,1 shape=steps count=4 point_1=0,0.1 point_2=0.2,0.6 point_3=0.6,1 point_4=1,0.2 -> 0.1,0.6,1,0.2
//! @example x=0.25,0.499,0.5,0.75 count=4 point_1=0,0 point_2=0.5,0.2 point_3=0.5,0.7 point_4=1,1 -> 0.125,0.1999984,0.7,0.8125
//! @example x=0.25,0.499,0.5,0.75 shape=linear count=4 point_1=0,0 point_2=0.5,0.2 point_3=0.5,0.7 point_4=1,1 -> 0.1,0.1996,0.7,0.85
//! @example x=0.4,0.5,0.6 point_1=0.5,2 point_2=0.5,3 -> 2,3,3
//! @example x=0.02,0.33,0.97 count=15 point_6=0.35,0.9 -> 0.02,0.7663856,0.97

fn curve_secant(a: vec2f, b: vec2f) -> f32 {
    let run = b.x - a.x;
    return select(0.0, (b.y - a.y) / run, run > 0.0);
}

// A point, with the slope there in z. Fritsch and Butland's harmonic mean never overshoots.
fn curve_knot(previous: vec2f, point: vec2f, next: vec2f, neighbors: i32) -> vec3f {
    let before = curve_secant(previous, point);
    let after = curve_secant(point, next);
    let mean = select(0.0, 2.0 * before * after / (before + after), before * after > 0.0);
    return vec3f(point, select(mean, before + after, neighbors == 1));
}

// The cubic from knot a to knot b, or y where x has not reached a.
fn curve_cubic(y: T, x: T, a: vec3f, b: vec3f) -> T {
    let run = b.x - a.x;
    let rise = b.y - a.y;
    let t = saturate((x - a.x) * select(0.0, 1.0 / run, run > 0.0));
    let bend = (1.0 - t) * (a.z * run - rise) - t * (b.z * run - rise);
    return select(y, a.y + t * (rise + (1.0 - t) * bend), x >= T(a.x));
}

// The line from a to b, or y where x has not reached a.
fn curve_line(y: T, x: T, a: vec2f, b: vec2f) -> T {
    return select(y, a.y + (x - a.x) * curve_secant(a, b), x >= T(a.x));
}

//! @when shape == linear
fn curve(
    x: T,
    point_#: vec2f,
) -> T {
    var y = T(point_1.y);
    y = curve_line(y, x, point_#, point_#>);
    return y;
}

//! @when shape == steps
fn curve(
    x: T,
    point_#: vec2f,
) -> T {
    var y = T(point_1.y);
    y = select(y, T(point_#.y), x >= T(point_#.x));
    return y;
}

fn curve(
    x: T,
    point_#: vec2f,
) -> T {
    let knot_# = curve_knot(point_#<, point_#, point_#>, #> - #<);
    var y = T(point_1.y);
    y = curve_cubic(y, x, knot_#, knot_#>);
    return y;
}
