//! Cosine
//! The cosine of X, in radians: a wave that starts at 1.
//! @search wave
//! @unity Cosine
//! @out out bounds=-1.001..1.001
//! @example x=0,1.0471976,3.1415927 -> 1,0.5,-1

fn cos(x: T) -> T {
    return cos(x);
}
