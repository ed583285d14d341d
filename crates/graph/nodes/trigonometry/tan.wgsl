//! Tangent
//! The tangent of X, in radians.
//! @unity Tangent
//! @example x=0,0.7853982 -> 0,1

fn tan(x: T) -> T {
    return tan(x);
}
