//! Sample Bicubic
//! Reads the full-size image through a smooth cubic filter, so that an enlarged texture shows no
//! creases. It takes four reads, and needs linear filtering.
//! @search b-spline, smooth filter, upscale, lightmap, heightmap
//! @in uv default=mesh.uv0
//! @example uv=0.25,0.25 -> 0.5555556,0.3333333,0.3333333,0.9111111
//! @example uv=0.6,0.1 -> 0.4820764,0.5946667,0.4053333,0.8071694

// Sigg and Hadwiger's method: a filtered read between two texels weighs both.
fn sample_bicubic(texture: texture_2d<f32>, uv: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(texture));
    let place = uv * size - 0.5;
    let t = fract(place);
    let s = 1.0 - t;
    // The B-spline's weights: the outermost two, and the sum of the last two.
    let first = s * s * s / 6.0;
    let last = t * t * t / 6.0;
    let later = 2.0 / 3.0 - s * s + 3.0 * first + last;
    let low = (floor(place) + 0.5 - first / (1.0 - later)) / size;
    let high = (floor(place) + 1.5 + last / later) / size;
    let top_left = textureSampleLevel(texture, texture_sampler, low, 0.0);
    let top_right = textureSampleLevel(texture, texture_sampler, vec2f(high.x, low.y), 0.0);
    let bottom_left = textureSampleLevel(texture, texture_sampler, vec2f(low.x, high.y), 0.0);
    let bottom_right = textureSampleLevel(texture, texture_sampler, high, 0.0);
    return mix(mix(top_left, top_right, later.x), mix(bottom_left, bottom_right, later.x), later.y);
}
