//! Gather Texels
//! One channel of the four texels that filtering would blend at a UV, in a single read.
//! @search gather, neighbours, custom filter
//! @unity Gather Texture 2D -- Unity's R, G, B and A are top_left, top_right, bottom_right and bottom_left
//! @setting channel r | g | b | a
//! @in uv default=mesh.uv0
//! @in offset -- In texels.
//! @out all -- The four, clockwise from the top left.
//! @example uv=0.5,0.5 -> all=1,0,1,0 top_left=1 top_right=0 bottom_right=1 bottom_left=0
//! @example uv=0.5,0.5 channel=g -> all=0,1,1,0
//! @example uv=0.5,0.5 channel=b -> all=0,0,1,1
//! @example uv=0.5,0.5 channel=a offset=1,0 -> all=1,1,1,0.2

struct Gathered {
    all: vec4f,
    top_left: f32,
    top_right: f32,
    bottom_right: f32,
    bottom_left: f32,
}

fn offset_by_texels(image: texture_2d<f32>, uv: vec2f, offset: vec2f) -> vec2f {
    return uv + offset / vec2f(textureDimensions(image));
}

//! @when channel == r
//! @inline
fn gather_texels(texture: texture_2d<f32>, uv: vec2f, offset: vec2f) -> Gathered {
    let four: vec4f = textureGather(0, texture, texture_sampler, offset_by_texels(texture, uv, offset));
    return Gathered(four.wzyx, four.w, four.z, four.y, four.x);
}

//! @when channel == g
//! @inline
fn gather_texels(texture: texture_2d<f32>, uv: vec2f, offset: vec2f) -> Gathered {
    let four: vec4f = textureGather(1, texture, texture_sampler, offset_by_texels(texture, uv, offset));
    return Gathered(four.wzyx, four.w, four.z, four.y, four.x);
}

//! @when channel == b
//! @inline
fn gather_texels(texture: texture_2d<f32>, uv: vec2f, offset: vec2f) -> Gathered {
    let four: vec4f = textureGather(2, texture, texture_sampler, offset_by_texels(texture, uv, offset));
    return Gathered(four.wzyx, four.w, four.z, four.y, four.x);
}

//! @when channel == a
//! @inline
fn gather_texels(texture: texture_2d<f32>, uv: vec2f, offset: vec2f) -> Gathered {
    let four: vec4f = textureGather(3, texture, texture_sampler, offset_by_texels(texture, uv, offset));
    return Gathered(four.wzyx, four.w, four.z, four.y, four.x);
}
