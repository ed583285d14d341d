//! Reciprocal
//! 1 over X. At 0 it is 0.
//! @search rcp, one over
//! @unity Reciprocal -- One node serves for both methods.
//! @in x default=1
//! @example x=4,-0.5 -> 0.25,-2
//! @example x=0,2 -> 0,0.5

//! @when x != 0
fn reciprocal(x: T) -> T {
    return 1.0 / x;
}

fn reciprocal(x: T) -> T {
    return ratio_or_zero(T(1.0), x);
}
