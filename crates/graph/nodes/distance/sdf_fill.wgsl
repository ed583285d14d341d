//! SDF Fill
//! 1 inside a shape and 0 outside it, with an edge one pixel wide at any zoom.
//! @search antialias, mask, coverage, aa step, draw, feather
//! @stage pixel
//! @in x -- A signed distance.
//! @in softness range=0..0.2 -- Widens the edge to this distance.
//! @out out bounds=0..1
//! @example x=-0.01 -> 1
//! @example x=0 -> 0.5
//! @example x=@sdf_plane(offset=0.45) -> 0.75
//! @example x=0.1 softness=0.5 -> 0.3

fn sdf_fill(x: f32, softness: f32) -> f32 {
    return edge_coverage(x, max(pixel_span(x), softness));
}
