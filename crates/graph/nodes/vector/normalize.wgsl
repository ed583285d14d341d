//! Normalize
//! X scaled to length 1. A zero vector stays zero. Lengths must be within about 1e-19 to 1e19.
//! @search unit, direction
//! @unity Normalize
//! @out out bounds=-1.001..1.001
//! @example x=3,0,-4 -> 0.6,0,-0.8
//! @example x=0,0,0 -> 0,0,0
//! @example x=-3 -> -1
//! @example x=-5,12 -> -0.3846154,0.9230769
//! @example x=1,2,-2,4 -> 0.2,0.4,-0.4,0.8

//! @when T == f32
fn normalize(x: T) -> T {
    return sign(x);
}

//! @when some x != 0
fn normalize(x: T) -> T {
    return normalize(x);
}

fn normalize(x: T) -> T {
    let square = dot(x, x);
    return x * inverseSqrt(select(1.0, square, square > 0.0));
}
