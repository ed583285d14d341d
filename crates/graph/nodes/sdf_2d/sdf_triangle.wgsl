//! Triangle SDF
//! The distance to the triangle between three points, negative inside.
//! @search signed distance, arrowhead, wedge
//! @in point default=mesh.uv0
//! @in a default=0.5,0.2
//! @in b default=0.2,0.75
//! @in c default=0.8,0.75
//! @example -> 0.2234643
//! @example point=0.5,0.7 -> -0.05
//! @example point=0.5,0.7 b=0.8,0.75 c=0.2,0.75 -> -0.05
//! @example point=3,0 a=0,0 b=1,0 c=1,0 -> 2

fn sdf_triangle(point: vec2f, a: vec2f, b: vec2f, c: vec2f) -> f32 {
    let away = min(segment_distance(point, a, b), min(segment_distance(point, b, c), segment_distance(point, c, a)));
    let sides = vec3f(side_of_line(point, a, b), side_of_line(point, b, c), side_of_line(point, c, a));
    return select(away, -away, all(sides > vec3f(0.0)) || all(sides < vec3f(0.0)));
}
