//! SDF Shell
//! Hollows a shape, leaving a wall that straddles its surface.
//! @search onion, hollow, annular, ring, outline
//! @in x -- A signed distance.
//! @in width default=0.04 range=0..0.2
//! @example x=-0.2 -> 0.18
//! @example x=0.01 -> -0.01

fn sdf_shell(x: f32, width: f32) -> f32 {
    return abs(x) - 0.5 * width;
}
