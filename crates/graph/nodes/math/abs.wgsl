//! Absolute
//! X without its sign.
//! @search magnitude
//! @unity Absolute
//! @out out bounds=0..inf
//! @example x=-2,3 -> 2,3

fn abs(x: T) -> T {
    return abs(x);
}
