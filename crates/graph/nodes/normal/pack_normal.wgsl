//! Pack Normal
//! A normal as a colour within 0..1, to look at or to keep in a linear texture.
//! @search encode normal, debug normal, bake normal map
//! @in normal default=surface.normal
//! @out out bounds=-0.001..1.001
//! @example normal=0,-3,4 -> 0.5,0.2,0.9

fn pack_normal(normal: vec3f) -> vec3f {
    return unit_or_z(normal) * 0.5 + 0.5;
}
