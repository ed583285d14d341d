//! Logarithm
//! The natural logarithm of X. At or below 0 it is 0.
//! @search ln
//! @in x default=1
//! @example x=10 -> 2.302585
//! @example x=0,-1,0.5 -> 0,0,-0.693147

//! @when x > 0
fn log(x: T) -> T {
    return log(x);
}

fn log(x: T) -> T {
    return select(T(0.0), log(select(T(1.0), x, x > T(0.0))), x > T(0.0));
}
