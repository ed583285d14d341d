//! Add
//! A plus B.
//! @search plus, sum, offset
//! @unity Add
//! @operator +
//! @example a=1 b=2 -> 3
//! @example a=1,2,3 b=0.5 -> 1.5,2.5,3.5
//! @example a=1,2 b=10,20,30,40 -> 11,22,30,41
//! @example a=@uv b=1,2,3 -> 1.3,2.1

//! @scalar a b
fn add(a: T, b: T) -> T {
    return a + b;
}
