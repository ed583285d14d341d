//! Or
//! True if either of A and B is.
//! @unity Or
//! @example a=false b=true -> true
//! @example a=false b=false -> false

fn or(a: bool, b: bool) -> bool {
    return a | b;
}
