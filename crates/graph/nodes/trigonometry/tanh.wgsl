//! Hyperbolic Tangent
//! An S-shaped curve that squeezes any X into -1..1.
//! @search sigmoid, soft clip
//! @unity Hyperbolic Tangent
//! @out out bounds=-1.001..1.001
//! @example x=0,0.5,-2 -> 0,0.4621172,-0.9640276
//! @example x=200,-200 -> 1,-1

// Some GPUs divide one infinity by another for a large x.
fn tanh(x: T) -> T {
    return tanh(clamp(x, -T(10.0), T(10.0)));
}
