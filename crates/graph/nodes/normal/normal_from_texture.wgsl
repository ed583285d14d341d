//! Normal from Texture
//! The tangent-space normal of a height map, from the slopes of its red channel. Central takes four
//! reads; forward takes three, and shifts the bumps by half the spacing.
//! @search bump map, height to normal, normal from heightmap
//! @unity Normal From Texture -- differences forward; spacing is 0.1 × Offset³, and depth is Strength × spacing
//! @setting differences central | forward
//! @in height linear -- A linear texture.
//! @in uv default=mesh.uv0
//! @in depth default=0.02 range=0..0.2 -- From black to white, in units of UV.
//! @in spacing range=0..0.05 -- How far apart the reads are, in UV. 0 means one texel.
//! @out out bounds=-1.001..1.001
//! @example uv=0.5,0.25 depth=0.375 -> 0.6,0,0.8
//! @example uv=0.25,0.5 depth=0.375 spacing=0.25 -> 0,-0.6,0.8
//! @example uv=0.25,0.25 depth=0.25 differences=forward -> 0.4082483,-0.4082483,0.8164966

fn slope_spacing(map: texture_2d<f32>, spacing: f32) -> vec2f {
    return select(1.0 / vec2f(textureDimensions(map)), vec2f(spacing), spacing > 1e-9);
}

//! @when differences == central
fn normal_from_texture(height: texture_2d<f32>, uv: vec2f, depth: f32, spacing: f32) -> vec3f {
    let apart = slope_spacing(height, spacing);
    let reach = vec3f(0.5 * apart, 0.0);
    let left = textureSample(height, height_sampler, uv - reach.xz).r;
    let right = textureSample(height, height_sampler, uv + reach.xz).r;
    let above = textureSample(height, height_sampler, uv - reach.zy).r;
    let below = textureSample(height, height_sampler, uv + reach.zy).r;
    return normalize(vec3f(vec2f(left - right, below - above) * depth / apart, 1.0));
}

fn normal_from_texture(height: texture_2d<f32>, uv: vec2f, depth: f32, spacing: f32) -> vec3f {
    let apart = slope_spacing(height, spacing);
    let here = textureSample(height, height_sampler, uv).r;
    let right = textureSample(height, height_sampler, uv + vec2f(apart.x, 0.0)).r;
    let below = textureSample(height, height_sampler, uv + vec2f(0.0, apart.y)).r;
    return normalize(vec3f(vec2f(here - right, below - here) * depth / apart, 1.0));
}
