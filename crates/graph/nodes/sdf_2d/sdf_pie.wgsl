//! Pie SDF
//! The distance to a slice of a circle, negative inside.
//! @search signed distance, sector, wedge, cone of vision, fan
//! @in point default=mesh.uv0
//! @in center default=0.5,0.5
//! @in radius default=0.35 range=0..0.5
//! @in start angle -- Clockwise from the top of a picture.
//! @in sweep angle default=4.712389 -- How far it runs from there.
//! @example point=0.9,0.8 -> 0.15
//! @example point=0.4,0.3 -> 0.1
//! @example point=0.55,0.3 -> -0.05
//! @example point=0.5,0.4 sweep=7 -> -0.25
//! @example point=0.5,0.7 sweep=0 -> 0.2

fn sdf_pie(point: vec2f, radius: f32, start: f32, sweep: f32, center: vec2f) -> f32 {
    let turned = turn_back(vec2f(center.y - point.y, point.x - center.x), start + 0.5 * sweep);
    let folded = vec2f(turned.x, abs(turned.y));
    let angle = 0.5 * abs(sweep);
    let end = vec2f(cos(angle), sin(angle));
    let to_rim = length(folded) - radius;
    let to_side = segment_distance(folded, vec2f(0.0), radius * end);
    let to_slice = select(to_side, max(to_rim, -to_side), end.x * folded.y < end.y * folded.x);
    return select(to_rim, to_slice, angle < 3.14159);
}
