//! Antialiased Step
//! Like Step, but its edge is one pixel soft at any distance, so it is sharp without jaggies.
//! @search aastep, aa, crisp edge, sharp threshold
//! @stage pixel
//! @in edge default=0.5
//! @in x default=mesh.uv0
//! @out out bounds=0..1
//! @example edge=0.25,0.15 x=@uv -> 0.75,0.25
//! @example edge=0.1,0.3 x=@uv -> 1,0
//! @example edge=0.5 x=0.4,0.5,0.6 -> 0,1,1

//! @inline
fn antialiased_step(edge: T, x: T) -> T {
    let gap: T = x - edge;
    let half_pixel: T = 0.5 * fwidth(gap);
    return ramp_between(-half_pixel, half_pixel, gap);
}
