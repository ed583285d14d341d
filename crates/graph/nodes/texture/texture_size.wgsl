//! Texture Size
//! How large a texture is.
//! @search texel size, resolution, dimensions, texture property
//! @unity Texture Size -- Width and Height are size, and Texel Width and Height are texel
//! @out size bounds=1..inf -- The width and height, in texels.
//! @out texel -- The width and height of one texel, in UV.
//! @out levels bounds=1..32 -- How many mip levels it has.
//! @example -> size=2,2 texel=0.5,0.5 levels=2

struct TextureSize {
    size: vec2f,
    texel: vec2f,
    levels: f32,
}

//! @inline
fn texture_size(texture: texture_2d<f32>) -> TextureSize {
    let size: vec2f = vec2f(textureDimensions(texture));
    return TextureSize(size, 1.0 / size, f32(textureNumLevels(texture)));
}
