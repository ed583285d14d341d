//! Sampler State
//! The same texture, read with other settings than its parameter's.
//! @search filter, wrap, point, clamp, anisotropic
//! @unity Sampler State -- the texture passes through it
//! @role sampler
//! @in texture default=white
//! @setting filter linear | bilinear | nearest
//! @setting wrap repeat | clamp | mirror
//! @setting anisotropy 1..16 default=1
//! @example filter=nearest | sample_texture uv=0.45,0.25 -> 1,0,0,1
//! @example filter=bilinear | sample_texture uv=0.5,0.25 -> 0.5,0.5,0,1
//! @example wrap=clamp | sample_texture uv=1.25,0.25 -> 0,1,0,1
//! @example wrap=mirror | sample_texture uv=1.75,0.25 -> 1,0,0,1
//! @example anisotropy=4 wrap=clamp | sample_texture uv=-2,-2 -> 1,0,0,1

fn sampler_state(texture: T) -> T {}
