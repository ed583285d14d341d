//! Inverse Square Root
//! 1 over the square root of X. At or below 0 it is 0.
//! @search rsqrt, inversesqrt, reciprocal square root
//! @unity Reciprocal Square Root
//! @in x default=1
//! @example x=4,0.25 -> 0.5,2
//! @example x=0,-4,16 -> 0,0,0.25

//! @when x > 0
fn inverse_sqrt(x: T) -> T {
    return inverseSqrt(x);
}

fn inverse_sqrt(x: T) -> T {
    let is_positive = x > T(0.0);
    return select(T(0.0), inverseSqrt(select(T(1.0), x, is_positive)), is_positive);
}
