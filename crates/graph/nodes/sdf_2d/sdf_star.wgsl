//! Star SDF
//! The distance to a star with a tip at the top of a picture, negative inside.
//! @search signed distance, sparkle, burst, pentagram
//! @in point default=mesh.uv0
//! @in center default=0.5,0.5
//! @in tips default=5 range=2..12
//! @in radius default=0.4 range=0..0.5 -- To the tips.
//! @in inner default=0.45 range=0..1 -- How far out the notches are, as a share of the radius.
//! @example -> 0.1846641
//! @example point=0.52,0.55 -> -0.1315295
//! @example point=0.5,0 tips=0 -> 0.1
//! @example point=0.8,0.9 radius=0 -> 0.5

fn sdf_star(point: vec2f, tips: i32, radius: f32, inner: f32, center: vec2f) -> f32 {
    let count = f32(max(tips, 2));
    let turned = fold_sectors((center - point).yx, count);
    let folded = vec2f(turned.x, abs(turned.y));
    let tip = vec2f(radius, 0.0);
    let notch = radius * inner * vec2f(cos(3.1415927 / count), sin(3.1415927 / count));
    return segment_distance(folded, tip, notch) * select(1.0, -1.0, side_of_line(folded, tip, notch) > 0.0);
}
