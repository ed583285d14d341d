//! Rectangle
//! 1 inside a rectangle and 0 outside it, with hard edges.
//! @search box, square, shape
//! @in point default=mesh.uv0
//! @in size default=0.5,0.5
//! @in center default=0.5,0.5
//! @out out bounds=-1..1
//! @example point=0.3,0.7 -> 1
//! @example point=0.3,0.8 -> 0
//! @example point=-1,0 size=2,1 center=0,0 -> 1
//! @example point=1,0 size=2,1 center=0,0 -> 0

fn rectangle(point: vec2f, size: vec2f, center: vec2f) -> f32 {
    let inside = step(-0.5 * size, point - center) - step(0.5 * size, point - center);
    return inside.x * inside.y;
}
