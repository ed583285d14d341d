//! Sum of Components
//! The components of X, added together.
//! @search add components, total, csum
//! @example x=-2 -> -2
//! @example x=1,-4 -> -3
//! @example x=3,5,-1 -> 7
//! @example x=2,1,-3,7 -> 7

//! @when T == f32
fn component_sum(x: T) -> f32 {
    return x;
}

fn component_sum(x: T) -> f32 {
    return dot(x, T(1.0));
}
