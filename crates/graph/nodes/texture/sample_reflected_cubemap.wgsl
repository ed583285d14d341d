//! Sample Reflected Cubemap
//! What a mirror would show of a cube texture.
//! @search cube, environment map, chrome, fake reflection
//! @unity Sample Reflected Cubemap -- mip level; unlinked, ours works in world space and Unity's in object space
//! @setting mip auto | level
//! @in view default=surface.view -- Toward the camera.
//! @in normal default=surface.normal -- A unit vector in the same space.
//! @in level range=0..10 -- The mip level, for level.
//! @example -> 1,0,1,1
//! @example view=0.8,0,0.6 normal=0,0,1 mip=level -> 0,1,1,1

//! @when mip == level
fn sample_reflected_cubemap(texture: texture_cube<f32>, view: vec3f, normal: vec3f, level: f32) -> vec4f {
    return textureSampleLevel(texture, texture_sampler, unit_or_z(reflect(-view, normal)), level);
}

fn sample_reflected_cubemap(texture: texture_cube<f32>, view: vec3f, normal: vec3f, level: f32) -> vec4f {
    return textureSample(texture, texture_sampler, unit_or_z(reflect(-view, normal)));
}
