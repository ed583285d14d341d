//! Distance
//! How far apart A and B are.
//! @unity Distance
//! @out out bounds=0..inf
//! @example a=1,1,1 b=3,4,7 -> 7
//! @example a=1 b=-2 -> 3
//! @example a=1,1 b=4,-3 -> 5
//! @example a=1,2,3,4 b=0,0,5,0 -> 5

fn distance(a: T, b: T) -> f32 {
    return distance(a, b);
}
