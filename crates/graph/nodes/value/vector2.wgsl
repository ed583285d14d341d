//! Vector 2
//! Two numbers.
//! @search constant, vec2, float2
//! @role constant
//! @example value=1,2 -> 1,2

fn vector2(value: vec2f) -> vec2f {
    return value;
}
