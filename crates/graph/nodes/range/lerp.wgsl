//! Lerp
//! Goes from A to B as T goes from 0 to 1, and carries on beyond them.
//! @search mix, blend, linear interpolate
//! @unity Lerp
//! @in b default=1
//! @in t default=0.5 range=0..1
//! @example a=2 b=4 t=0.25 -> 2.5
//! @example a=0,1,2 b=1,1,0 t=1.5 -> 1.5,1,-1
//! @example a=0 b=10 t=0.1,0.5 -> 1,5

//! @scalar t
fn lerp(a: T, b: T, t: T) -> T {
    return mix(a, b, t);
}
