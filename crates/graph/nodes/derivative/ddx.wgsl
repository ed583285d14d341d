//! DDX
//! How much X changes from this pixel to the one on its right.
//! @search dpdx, dfdx, derivative
//! @unity DDX
//! @stage pixel
//! @example x=@uv -> 0.2,0
//! @example x=5 -> 0

fn ddx(x: T) -> T {
    return dpdx(x);
}
