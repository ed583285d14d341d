//! Exponential
//! e raised to X.
//! @search falloff
//! @out out bounds=0..inf
//! @example x=0,1,-2 -> 1,2.718282,0.135335

fn exp(x: T) -> T {
    return exp(x);
}
