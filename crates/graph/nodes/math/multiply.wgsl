//! Multiply
//! A times B, component by component.
//! @search times, product, mul, scale, tint
//! @unity Multiply
//! @operator *
//! @in a default=1
//! @in b default=1
//! @example a=3 b=-2 -> -6
//! @example a=1,2,3 b=2,0.5,-1 -> 2,1,-3

//! @scalar a b
fn multiply(a: T, b: T) -> T {
    return a * b;
}
