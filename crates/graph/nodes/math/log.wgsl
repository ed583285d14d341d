//! Logarithm
//! The power to which the base must be raised to give X. At or below 0 it is 0.
//! @search ln, log2 and log10
//! @unity Log
//! @setting base e | 2 | 10
//! @in x default=1
//! @example x=10 -> 2.302585
//! @example x=0,-1,0.5 -> 0,0,-0.693147
//! @example x=8,0.5,3 base=2 -> 3,-1,1.584963
//! @example x=0,-1,4 base=2 -> 0,0,2
//! @example x=1000,0.1,2 base=10 -> 3,-1,0.30103
//! @example x=0,-1,100 base=10 -> 0,0,2

fn log2_or_zero(x: T) -> T {
    return select(T(0.0), log2(select(T(1.0), x, x > T(0.0))), x > T(0.0));
}

//! @when base == 2 and x > 0
fn log(x: T) -> T {
    return log2(x);
}

//! @when base == 2
fn log(x: T) -> T {
    return log2_or_zero(x);
}

//! @when base == 10 and x > 0
fn log(x: T) -> T {
    return log2(x) * 0.30103;
}

//! @when base == 10
fn log(x: T) -> T {
    return log2_or_zero(x) * 0.30103;
}

//! @when x > 0
fn log(x: T) -> T {
    return log(x);
}

fn log(x: T) -> T {
    return select(T(0.0), log(select(T(1.0), x, x > T(0.0))), x > T(0.0));
}
