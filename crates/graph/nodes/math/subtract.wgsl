//! Subtract
//! A minus B.
//! @search minus, difference, sub
//! @unity Subtract
//! @operator -
//! @example a=1 b=-2 -> 3
//! @example a=1 b=0.25,2 -> 0.75,-1

//! @scalar a b
fn subtract(a: T, b: T) -> T {
    return a - b;
}
