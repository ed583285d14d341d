//! Saturate
//! X, kept between 0 and 1.
//! @search clamp01
//! @unity Saturate
//! @out out bounds=0..1
//! @example x=-1,0.25,2 -> 0,0.25,1

fn saturate(x: T) -> T {
    return saturate(x);
}
