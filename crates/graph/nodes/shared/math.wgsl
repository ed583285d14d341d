// atan2 with one answer on every GPU where y is 0.
fn safe_atan2(y: T, x: T) -> T {
    let on_axis = select(T(0.0), T(3.14159265), x < T(0.0));
    return select(atan2(y, x), on_axis, y == T(0.0));
}

// a modulo b, with the sign of b.
fn floored_modulo(a: T, b: T) -> T {
    let rest = a - b * floor(a / b);
    // A GPU's division is inexact, so the rest can be one step out either way.
    let lifted = select(rest, rest + b, rest * sign(b) < T(0.0));
    return select(lifted, T(0.0), abs(lifted) >= abs(b));
}

// a over b, or 0 where b is 0.
fn ratio_or_zero(a: T, b: T) -> T {
    let by_zero = b == T(0.0);
    return select(a / select(b, T(1.0), by_zero), T(0.0), by_zero);
}

// How far x is from low to high, within 0..1. Equal edges make a step.
fn ramp_between(low: T, high: T, x: T) -> T {
    let is_step = low == high;
    let t = saturate((x - low) / select(high - low, T(1.0), is_step));
    return select(t, step(low, x), is_step);
}

// The quadratic smooth minimum of Inigo Quilez lies this far below the true minimum.
fn smooth_min_dip(gap: T, width: T) -> T {
    let overlap = max(width - abs(gap), T(0.0));
    return overlap * overlap * (0.25 / max(width, T(1e-20)));
}

// The part of x that lies along a direction of any length.
fn part_along(x: T, direction: T) -> T {
    let square = dot(direction, direction);
    return direction * (dot(x, direction) / select(1.0, square, square > 0.0));
}

// The vector at length 1, or the fallback if it has no length.
fn direction_or(vector: vec3f, fallback: vec3f) -> vec3f {
    let square = dot(vector, vector);
    return select(fallback, vector * inverseSqrt(square), square > 0.0);
}

// A unit vector at right angles to a unit one, as near to the hint as can be. If the hint is
// parallel to it, the X axis stands in, or failing that the Z axis.
fn perpendicular_toward(unit: vec3f, hint: vec3f) -> vec3f {
    let side = cross(unit, hint);
    let spare = cross(unit, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), abs(unit.x) > 0.9));
    return normalize(cross(select(spare, side, dot(side, side) > 1e-12 * dot(hint, hint)), unit));
}

fn turn_about(vector: vec3f, unit: vec3f, cosine: f32, sine: f32) -> vec3f {
    let side = cross(unit, vector);
    return vector + side * sine + cross(unit, side) * (1.0 - cosine); // Rodrigues's formula
}

fn turn_about_x(v: vec3f, angle: f32) -> vec3f {
    let c = cos(angle);
    let s = sin(angle);
    return vec3f(v.x, c * v.y - s * v.z, s * v.y + c * v.z);
}

fn turn_about_y(v: vec3f, angle: f32) -> vec3f {
    return turn_about_x(v.yzx, angle).zxy;
}

fn turn_about_z(v: vec3f, angle: f32) -> vec3f {
    return turn_about_x(v.zxy, angle).yzx;
}

fn turn_about_xyz(v: vec3f, angles: vec3f) -> vec3f {
    return turn_about_z(turn_about_y(turn_about_x(v, angles.x), angles.y), angles.z);
}
