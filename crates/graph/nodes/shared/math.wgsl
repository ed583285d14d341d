// atan2 with one answer on every GPU where y is 0.
fn safe_atan2(y: T, x: T) -> T {
    let on_axis = select(T(0.0), T(3.14159265), x < T(0.0));
    return select(atan2(y, x), on_axis, y == T(0.0));
}

// a modulo b, with the sign of b.
fn floored_modulo(a: T, b: T) -> T {
    let rest = a - b * floor(a / b);
    // A GPU's division is inexact, so the rest can be one step out either way.
    let lifted = select(rest, rest + b, rest * sign(b) < T(0.0));
    return select(lifted, T(0.0), abs(lifted) >= abs(b));
}
