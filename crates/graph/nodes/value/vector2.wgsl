//! Vector 2
//! Two numbers.
//! @search constant, vec2, float2
//! @unity Vector 2 -- To link its components, use Combine.
//! @role constant
//! @example value=1,2 -> 1,2

fn vector2(value: vec2f) -> vec2f {
    return value;
}
