//! Sample Texture 3D
//! Reads a volume texture at a point, blending between its slices.
//! @search volume, voxel, tex3d, lut
//! @unity Sample Texture 3D
//! @setting mip auto | level
//! @in uvw default=mesh.position -- The volume spans 0..1 on each axis.
//! @in level range=0..10 -- The mip level, for level.
//! @example uvw=0.25,0.25,0.5 -> rgba=0.7,0.1,0.4,1 r=0.7 g=0.1 b=0.4 a=1
//! @example uvw=0.75,0.25,0.25 mip=level -> rgba=0,1,0,1

//! @when mip == level
//! @inline
fn sample_texture_3d(texture: texture_3d<f32>, uvw: vec3f, level: f32) -> Sample {
    let texel: vec4f = textureSampleLevel(texture, texture_sampler, uvw, level);
    return Sample(texel, texel.r, texel.g, texel.b, texel.a);
}

//! @inline
fn sample_texture_3d(texture: texture_3d<f32>, uvw: vec3f, level: f32) -> Sample {
    let texel: vec4f = textureSample(texture, texture_sampler, uvw);
    return Sample(texel, texel.r, texel.g, texel.b, texel.a);
}
