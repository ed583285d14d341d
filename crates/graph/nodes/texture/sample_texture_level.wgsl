//! Sample Texture Level
//! Reads a texture at a chosen mip level. Higher levels are blurrier.
//! @search lod, mip, tex2dlod, texture lod
//! @unity Sample Texture 2D LOD
//! @in uv default=mesh.uv0
//! @in level range=0..10 -- 0 is the full-size image, and each level is half as wide.
//! @example uv=0.25,0.25 -> rgba=1,0,0,1 r=1 g=0 b=0 a=1
//! @example uv=0.25,0.25 level=1 -> r=0.5 g=0.5 b=0.5 a=0.8

//! @inline
fn sample_texture_level(texture: texture_2d<f32>, uv: vec2f, level: f32) -> Sample {
    let texel: vec4f = textureSampleLevel(texture, texture_sampler, uv, level);
    return Sample(texel, texel.r, texel.g, texel.b, texel.a);
}
