//! Sample Texture
//! Reads a texture at a UV. Pixels get the right mip level; vertices get the full-size image.
//! @search image, tex2d, texture sample, texture 2d, tiledimage
//! @unity Sample Texture 2D -- its other mip modes are sample_texture_level, _bias and _gradient, and type Normal is sample_normal_map
//! @unity Split Texture Transform -- a texture has no tiling or offset of its own: keep them in parameters that feed tiling_offset
//! @in uv default=mesh.uv0
//! @out a bounds=0..1
//! @example uv=0.25,0.25 -> rgba=1,0,0,1 r=1 g=0
//! @example uv=0.75,0.75 -> b=1 a=0.2
//! @example uv=0.5,0.25 -> rgba=0.5,0.5,0,1

//! @when stage == vertex
//! @inline
fn sample_texture(texture: texture_2d<f32>, uv: vec2f) -> Sample {
    let texel: vec4f = textureSampleLevel(texture, texture_sampler, uv, 0.0);
    return Sample(texel, texel.r, texel.g, texel.b, texel.a);
}

//! @inline
fn sample_texture(texture: texture_2d<f32>, uv: vec2f) -> Sample {
    let texel: vec4f = textureSample(texture, texture_sampler, uv);
    return Sample(texel, texel.r, texel.g, texel.b, texel.a);
}
