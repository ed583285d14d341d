//! Sine
//! The sine of X, in radians: a wave between -1 and 1.
//! @search wave, oscillate
//! @unity Sine
//! @out out bounds=-1.001..1.001
//! @example x=0,0.5235988,-1.5707964 -> 0,0.5,-1

fn sin(x: T) -> T {
    return sin(x);
}
