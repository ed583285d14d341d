//! Vector 4
//! Four numbers.
//! @search constant, vec4, float4
//! @unity Vector 4 -- To link its components, use Combine.
//! @role constant
//! @example value=1,2,3,4 -> 1,2,3,4

fn vector4(value: vec4f) -> vec4f {
    return value;
}
