//! Curl Noise
//! A swirling flow that neither gathers nor spreads, for smoke and water. Its vectors are about 1 long.
//! @search flow field, swirl, divergence free, fluid, vector noise
//! @in uv default=mesh.uv0
//! @in scale default=4 -- Cells across one unit of UV.
//! @in repeat default=false -- Whether it repeats every unit of UV. The scale must then be even.
//! @in seed -- Each whole number gives another pattern.
//! @example -> -1.0335713,0.0690275
//! @example uv=-0.1,1.9 repeat=true seed=3 -> -0.2386297,-0.3834083

// The flow runs along the contours of a noise, after Bridson, Hourihan and Nordenstam.
fn curl_noise(uv: vec2f, scale: f32, repeat: bool, seed: i32) -> vec2f {
    let slope = simplex_with_slope(uv * scale, vec2f(select(0.0, scale, repeat)), seed);
    return 0.4 * vec2f(slope.y, -slope.x);
}
