//! Nearly Equal
//! True if no component of A differs from B's by more than the tolerance.
//! @search approximately, is close, epsilon
//! @in tolerance default=0.001
//! @example a=1 b=1.0005 -> true
//! @example a=1,2 b=1,2.01 -> false
//! @example a=1,2,3 b=1.5,2,2.5 tolerance=0.5 -> true
//! @example a=1,2,3,4 b=1,2,3,3 tolerance=0.5 -> false

//! @when T == f32
fn near_equal(a: T, b: T, tolerance: f32) -> bool {
    return tolerance >= abs(a - b);
}

fn near_equal(a: T, b: T, tolerance: f32) -> bool {
    return all(T(tolerance) >= abs(a - b));
}
