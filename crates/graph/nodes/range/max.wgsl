//! Maximum
//! The larger of A and B.
//! @search lighten, union
//! @unity Maximum
//! @example a=1,5 b=3 -> 3,5

fn max(a: T, b: T) -> T {
    return max(a, b);
}
