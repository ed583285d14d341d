//! Arc SDF
//! The distance to a ring, or to a part of one with round ends, negative inside.
//! @search signed distance, ring, annulus, progress, spinner, gauge
//! @in point default=mesh.uv0
//! @in center default=0.5,0.5
//! @in radius default=0.3 range=0..0.5 -- To the middle of the band.
//! @in width default=0.1 range=0..0.5
//! @in start angle -- Clockwise from the top of a picture.
//! @in sweep angle default=4.712389 -- How far it runs from there. A whole turn closes the ring.
//! @example point=0.9,0.8 -> 0.15
//! @example point=0.2,0.3 -> 0.15
//! @example point=0.2,0.1 sweep=7 -> 0.15
//! @example point=0.6,0.1 start=1 sweep=-2 -> 0.0623106

fn sdf_arc(point: vec2f, radius: f32, width: f32, start: f32, sweep: f32, center: vec2f) -> f32 {
    // The middle of the arc is turned onto +X.
    let turned = turn_back(vec2f(center.y - point.y, point.x - center.x), start + 0.5 * sweep);
    let folded = vec2f(turned.x, abs(turned.y));
    let angle = 0.5 * abs(sweep);
    let end = vec2f(cos(angle), sin(angle));
    let is_past = angle < 3.14159 && end.x * folded.y > end.y * folded.x;
    return select(abs(length(folded) - radius), distance(folded, radius * end), is_past) - 0.5 * width;
}
