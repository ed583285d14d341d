//! Multiply Add
//! A times B, plus C.
//! @search mad, fma, scale and offset, constant bias scale
//! @in a default=1
//! @in b default=1
//! @example a=2 b=3 c=-1 -> 5
//! @example a=0,0.5,1 b=2 c=-1 -> -1,0,1
//! @example a=2 b=3 c=1,2 -> 7,8

//! @scalar a b c
fn multiply_add(a: T, b: T, c: T) -> T {
    return a * b + c;
}
