//! Exponential
//! e, or another base, raised to X.
//! @search falloff, exp2 and exp10
//! @unity Exponential
//! @setting base e | 2 | 10
//! @out out bounds=0..inf
//! @example x=0,1,-2 -> 1,2.718282,0.135335
//! @example x=3,-1,0.5 base=2 -> 8,0.5,1.414214
//! @example x=0,-1,0.5 base=10 -> 1,0.1,3.162278

//! @when base == 2
fn exp(x: T) -> T {
    return exp2(x);
}

//! @when base == 10
fn exp(x: T) -> T {
    return exp2(x * 3.3219281);
}

fn exp(x: T) -> T {
    return exp(x);
}
