//! Sample Cubemap
//! Reads a cube texture in a direction.
//! @search cube, skybox, environment, texcube
//! @unity Sample Cubemap -- mip level
//! @setting mip auto | level
//! @in direction default=surface.normal -- Its length does not matter.
//! @in level range=0..10 -- The mip level, for level.
//! @example -> 1,0,0,1
//! @example direction=0.2,-3,0.1 mip=level -> 1,0,1,1
//! @example direction=0,0,0 -> 0,0,1,1

//! @when mip == level
fn sample_cubemap(texture: texture_cube<f32>, direction: vec3f, level: f32) -> vec4f {
    return textureSampleLevel(texture, texture_sampler, unit_or_z(direction), level);
}

fn sample_cubemap(texture: texture_cube<f32>, direction: vec3f, level: f32) -> vec4f {
    return textureSample(texture, texture_sampler, unit_or_z(direction));
}
