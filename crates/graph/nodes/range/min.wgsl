//! Minimum
//! The smaller of A and B.
//! @search darken, intersect
//! @unity Minimum
//! @example a=1,5 b=3 -> 1,3

fn min(a: T, b: T) -> T {
    return min(a, b);
}
