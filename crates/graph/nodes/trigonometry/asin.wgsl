//! Arcsine
//! The angle whose sine is X, in radians. X is clamped to -1..1.
//! @search inverse sine
//! @unity Arcsine
//! @example x=0.5 -> 0.5235988
//! @example x=2,-2 -> 1.5707964,-1.5707964

//! @when x >= -1 and x <= 1
fn asin(x: T) -> T {
    return asin(x);
}

fn asin(x: T) -> T {
    return asin(clamp(x, -T(1.0), T(1.0)));
}
