//! Interpolate
//! Computes X at each vertex and blends it across the triangle. It is cheaper than computing it
//! for each pixel, and only as detailed as the mesh.
//! @search varying, vertex interpolator, custom interpolator, per vertex
//! @unity Custom Interpolator
//! @in x stage=vertex
//! @example x=@uv -> 0.3,0.1
//! @example x=1,2,3 -> 1,2,3

fn interpolate(x: T) -> T {
    return x;
}
