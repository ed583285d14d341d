//! Largest Component
//! The largest of the components of X.
//! @search max component, max channel, cmax
//! @example x=-2 -> -2
//! @example x=1,-4 -> 1
//! @example x=3,5,-1 -> 5
//! @example x=2,1,-3,7 -> 7

//! @when T == f32
fn component_max(x: T) -> f32 {
    return x;
}

//! @when T == vec2f
fn component_max(x: T) -> f32 {
    return max(x.x, x.y);
}

//! @when T == vec3f
fn component_max(x: T) -> f32 {
    return max(max(x.x, x.y), x.z);
}

fn component_max(x: T) -> f32 {
    return max(max(x.x, x.y), max(x.z, x.w));
}
