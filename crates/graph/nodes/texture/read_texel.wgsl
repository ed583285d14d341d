//! Read Texel
//! One texel, by its column and row, with no filtering. Beyond the edges it reads the nearest.
//! @search texel fetch, load, lookup table, data texture, vertex animation texture
//! @in texel -- The column and row, from 0 at the top left.
//! @in level range=0..10 -- The mip level.
//! @example texel=1.9,0.2 -> rgba=0,1,0,1 r=0 g=1 b=0 a=1
//! @example texel=-3,7 -> rgba=0,0,1,1
//! @example texel=1,1 level=5 -> rgba=0.5,0.5,0.5,0.8

fn load_clamped(image: texture_2d<f32>, texel: vec2f, level: i32) -> vec4f {
    let mip = clamp(level, 0, i32(textureNumLevels(image)) - 1);
    let last = vec2f(textureDimensions(image, mip)) - 1.0;
    return textureLoad(image, vec2i(clamp(texel, vec2f(0.0), last)), mip);
}

//! @inline
fn read_texel(texture: texture_2d<f32>, texel: vec2f, level: i32) -> Sample {
    let color: vec4f = load_clamped(texture, texel, level);
    return Sample(color, color.r, color.g, color.b, color.a);
}
