//! Distance
//! How far apart A and B are.
//! @out out bounds=0..inf
//! @example a=1,1,1 b=3,4,7 -> 7

fn distance(a: T, b: T) -> f32 {
    return distance(a, b);
}
