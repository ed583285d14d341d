//! SDF Extrude
//! Makes a 2D shape solid, by giving it a depth along Z.
//! @search prism, thicken, 2d to 3d
//! @in x -- The distance to a 2D shape, measured at the point's X and Y.
//! @in point default=mesh.position
//! @in depth default=0.2 range=0..1
//! @example x=0.3 point=0,0,-0.5 -> 0.5
//! @example x=-0.3 -> -0.1

fn sdf_extrude(x: f32, point: vec3f, depth: f32) -> f32 {
    return corner_distance(vec2f(x, abs(point.z) - 0.5 * depth));
}
