//! Modulo
//! What is left of A after taking out whole Bs. It has the sign of B, so patterns repeat evenly
//! through 0. Modulo 0 is 0.
//! @search mod, wrap, repeat
//! @operator %
//! @in b default=1
//! @example a=-1 b=3 -> 2
//! @example a=1,1,5.5 b=-3,0,2 -> -2,0,1.5
//! @example a=41,47,110 b=41,47,55 -> 0,0,0
//! @example a=67108864,-67108864,4294967296,1e10 b=3,3,7,360 -> 1,2,4,280

//! @when b != 0
fn modulo(a: T, b: T) -> T {
    return floored_modulo(a, b);
}

fn modulo(a: T, b: T) -> T {
    let by_zero = b == T(0.0);
    return select(floored_modulo(a, select(b, T(1.0), by_zero)), T(0.0), by_zero);
}
