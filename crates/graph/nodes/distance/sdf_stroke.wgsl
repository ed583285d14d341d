//! SDF Stroke
//! 1 along a shape's outline, smoothed over one pixel. A line thinner than a pixel fades instead of
//! breaking up.
//! @search outline, border, contour, antialias, draw
//! @setting units distance | pixels
//! @stage pixel
//! @in x -- A signed distance.
//! @in width default=0.02 -- In the chosen units.
//! @in softness -- Widens the edges to this, in the same units.
//! @out out bounds=0..1
//! @example x=-0.005 -> 1
//! @example x=0.02 -> 0
//! @example x=@sdf_plane(offset=0.4) -> 0.1
//! @example x=0.2 width=0.5 softness=0.2 -> 0.75
//! @example x=@sdf_plane(offset=0.25) units=pixels width=2 -> 0.75

//! @when units == distance
fn sdf_stroke(x: f32, width: f32, softness: f32) -> f32 {
    return band_coverage(x, width, max(pixel_span(x), softness));
}

fn sdf_stroke(x: f32, width: f32, softness: f32) -> f32 {
    let pixels = x / pixel_span(x);
    return band_coverage(pixels, width, max(softness, 1.0));
}
