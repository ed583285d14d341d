//! Smallest Component
//! The smallest of the components of X.
//! @search min component, min channel, cmin
//! @example x=-2 -> -2
//! @example x=1,-4 -> -4
//! @example x=3,5,-1 -> -1
//! @example x=2,1,-3,7 -> -3

//! @when T == f32
fn component_min(x: T) -> f32 {
    return x;
}

//! @when T == vec2f
fn component_min(x: T) -> f32 {
    return min(x.x, x.y);
}

//! @when T == vec3f
fn component_min(x: T) -> f32 {
    return min(min(x.x, x.y), x.z);
}

fn component_min(x: T) -> f32 {
    return min(min(x.x, x.y), min(x.z, x.w));
}
