//! Square Root
//! The square root of X. Below 0 it is 0.
//! @unity Square Root
//! @out out bounds=0..inf
//! @example x=9 -> 3
//! @example x=-4,0,0.25 -> 0,0,0.5

//! @when x >= 0
fn sqrt(x: T) -> T {
    return sqrt(x);
}

fn sqrt(x: T) -> T {
    return sqrt(max(x, T(0.0)));
}
