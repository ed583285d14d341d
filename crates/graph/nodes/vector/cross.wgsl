//! Cross Product
//! A vector at right angles to A and B, by the right-hand rule.
//! @search perpendicular
//! @unity Cross Product
//! @in a default=1,0,0
//! @in b default=0,1,0
//! @example a=1,0,0 b=0,1,0 -> 0,0,1
//! @example a=1,2,3 b=4,5,6 -> -3,6,-3

fn cross(a: vec3f, b: vec3f) -> vec3f {
    return cross(a, b);
}
