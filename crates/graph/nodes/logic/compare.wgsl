//! Compare
//! Whether A and B stand in the chosen relation.
//! @search comparison, greater than, less than, equal, ifgreater, ifequal
//! @unity Comparison
//! @setting test greater | greater_or_equal | less | less_or_equal | equal | not_equal
//! @example a=2 b=1 -> true
//! @example a=1 b=1 -> false
//! @example a=1 b=1 test=greater_or_equal -> true
//! @example a=0 b=1 test=less -> true
//! @example a=2 b=1 test=less_or_equal -> false
//! @example a=1 b=1 test=equal -> true
//! @example a=1 b=1 test=not_equal -> false

//! @when test == greater
fn compare(a: f32, b: f32) -> bool {
    return a > b;
}

//! @when test == greater_or_equal
fn compare(a: f32, b: f32) -> bool {
    return a >= b;
}

// Written as `b > a`, because WGSL can take `f(a < b, c > d)` for a template list.
//! @when test == less
fn compare(a: f32, b: f32) -> bool {
    return b > a;
}

//! @when test == less_or_equal
fn compare(a: f32, b: f32) -> bool {
    return a <= b;
}

//! @when test == equal
fn compare(a: f32, b: f32) -> bool {
    return a == b;
}

fn compare(a: f32, b: f32) -> bool {
    return a != b;
}
