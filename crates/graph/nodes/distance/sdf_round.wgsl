//! SDF Round
//! Grows a shape, which rounds its corners. A negative radius shrinks it.
//! @search inflate, offset, dilate, erode, grow
//! @in x -- A signed distance.
//! @in radius default=0.05 range=-0.2..0.2
//! @example x=0.2 -> 0.15

fn sdf_round(x: f32, radius: f32) -> f32 {
    return x - radius;
}
