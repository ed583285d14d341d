//! Vector 3
//! Three numbers.
//! @search constant, vec3, float3
//! @unity Vector 3 -- To link its components, use Combine.
//! @role constant
//! @example value=1,2,3 -> 1,2,3

fn vector3(value: vec3f) -> vec3f {
    return value;
}
