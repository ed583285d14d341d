//! SDF Revolve
//! Gives the point at which to measure a 2D shape so that it is spun around the Y axis, as on a lathe.
//! The shape stays upright, with its (0.5, 0.5) at the radius.
//! @search lathe, spin, vase, 2d to 3d
//! @in point default=mesh.position
//! @in radius range=0..1
//! @example point=0.3,0.2,-0.4 radius=0.4 -> 0.6,0.3

fn sdf_revolve(point: vec3f, radius: f32) -> vec2f {
    return vec2f(length(point.xz) - radius, -point.y) + 0.5;
}
