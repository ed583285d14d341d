//! Arccosine
//! The angle whose cosine is X, in radians. X is clamped to -1..1.
//! @search inverse cosine
//! @unity Arccosine
//! @example x=0.5 -> 1.0471976
//! @example x=2,-2 -> 0,3.1415927

//! @when x >= -1 and x <= 1
fn acos(x: T) -> T {
    return acos(x);
}

fn acos(x: T) -> T {
    return acos(clamp(x, -T(1.0), T(1.0)));
}
