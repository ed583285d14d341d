//! Or
//! True if either of A and B is.
//! @example a=false b=true -> true
//! @example a=false b=false -> false

fn or(a: bool, b: bool) -> bool {
    return a | b;
}
