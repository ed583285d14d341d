//! Negate
//! Minus X.
//! @search minus, flip sign
//! @unity Negate
//! @example x=1,-2 -> -1,2

fn negate(x: T) -> T {
    return -x;
}
