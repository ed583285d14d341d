//! Inverse Lerp
//! How far X is from A to B: 0 at A, 1 at B, and on beyond them. If they are equal it is 0.
//! @search unlerp, unmix, normalize range, percent
//! @unity Inverse Lerp
//! @in b default=1
//! @in x default=0.5
//! @example a=2 b=6 x=3,0,8 -> 0.25,-0.5,1.5
//! @example a=6 b=2 x=3 -> 0.75
//! @example a=2 b=2,4 x=3 -> 0,0.5

//! @when a != b
fn inverse_lerp(a: T, b: T, x: T) -> T {
    return (x - a) / (b - a);
}

fn inverse_lerp(a: T, b: T, x: T) -> T {
    return ratio_or_zero(x - a, b - a);
}
