//! Xor
//! True if exactly one of A and B is.
//! @search exclusive or, differ
//! @example a=false b=false -> false
//! @example a=false b=true -> true
//! @example a=true b=false -> true
//! @example a=true b=true -> false

fn xor(a: bool, b: bool) -> bool {
    return a != b;
}
