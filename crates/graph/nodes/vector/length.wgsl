//! Length
//! How long X is.
//! @search magnitude, radius
//! @unity Length
//! @out out bounds=0..inf
//! @example x=3,-4 -> 5
//! @example x=-2 -> 2
//! @example x=2,-3,6 -> 7
//! @example x=1,2,-2,4 -> 5

fn length(x: T) -> f32 {
    return length(x);
}
