//! Angle Between
//! The angle between A and B, from 0 to π. If either is a zero vector it is 0.
//! @search vector angle
//! @in a default=1,0,0
//! @in b default=0,1,0
//! @out out bounds=-0.01..3.15
//! @example a=3 b=-2 -> 3.141593
//! @example a=3,1 b=1,2 -> 0.7853982
//! @example a=1,2,3 b=2,-1,2 -> 1.006854
//! @example a=1,2,3,4 b=2,0,-1,1 -> 1.345283
//! @example a=1,0,0 b=2,0.002,0 -> 0.0009999997
//! @example a=0,0,0 b=1,2,3 -> 0

// William Kahan's form, which unlike an arccosine stays exact for small angles.
fn angle_between(a: T, b: T) -> f32 {
    let p = a * length(b);
    let q = b * length(a);
    let sides = vec2f(length(p + q), length(p - q));
    let angle = select(2.0 * atan2(sides.y, sides.x), 3.14159265, sides.x == 0.0);
    return select(0.0, angle, sides.y > 0.0);
}
