//! And
//! True if both A and B are.
//! @unity And
//! @in a default=true
//! @in b default=true
//! @example a=true b=true -> true
//! @example a=true b=false -> false

// `&&` would put a derivative on its right side under a condition.
fn and(a: bool, b: bool) -> bool {
    return a & b;
}
