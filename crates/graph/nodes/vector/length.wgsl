//! Length
//! How long X is.
//! @search magnitude, radius
//! @out out bounds=0..inf
//! @example x=3,-4 -> 5
//! @example x=-2 -> 2

fn length(x: T) -> f32 {
    return length(x);
}
