//! Hyperbolic Sine
//! Half of the difference between e to the X and e to the minus X.
//! @unity Hyperbolic Sine
//! @example x=0,1,-2 -> 0,1.175201,-3.62686

fn sinh(x: T) -> T {
    return sinh(x);
}
