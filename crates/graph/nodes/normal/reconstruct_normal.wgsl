//! Reconstruct Normal
//! The unit normal that has a given X and Y, and points out of the surface.
//! @search reconstruct z, derive normal z, two channel
//! @unity Normal Reconstruct Z
//! @out out bounds=-1.001..1.001
//! @example xy=0.48,-0.6 -> 0.48,-0.6,0.64
//! @example xy=3,4 -> 0.6,0.8,0

fn reconstruct_normal(xy: vec2f) -> vec3f {
    return normal_from_xy(xy);
}
