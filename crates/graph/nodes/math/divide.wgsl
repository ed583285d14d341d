//! Divide
//! A over B. Dividing by 0 gives 0.
//! @search div, over, quotient, ratio
//! @unity Divide
//! @operator /
//! @in a default=1
//! @in b default=1
//! @example a=3 b=-2 -> -1.5
//! @example a=1 b=0 -> 0
//! @example a=1,0,6 b=0,0,3 -> 0,0,2

//! @when b != 0
//! @scalar a b
fn divide(a: T, b: T) -> T {
    return a / b;
}

fn divide(a: T, b: T) -> T {
    let by_zero = b == T(0.0);
    return select(a / select(b, T(1.0), by_zero), T(0.0), by_zero);
}
