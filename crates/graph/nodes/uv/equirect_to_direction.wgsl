//! Equirect to Direction
//! The unit direction that a point of a panorama shows. Its middle is -Z and its top +Y.
//! @search equirectangular, lat long, panorama, bake sky, sphere
//! @in uv default=mesh.uv0
//! @out out bounds=-1.001..1.001
//! @example uv=0.5,0.5 -> 0,0,-1
//! @example uv=0.75,0.25 -> 0.7071068,0.7071068,0

fn equirect_to_direction(uv: vec2f) -> vec3f {
    let angles = (uv - 0.5) * vec2f(6.2831853, -3.14159265);
    return vec3f(sin(angles.x) * cos(angles.y), sin(angles.y), -cos(angles.x) * cos(angles.y));
}
