//! Curl Noise 3D
//! A swirling flow through space that neither gathers nor spreads, for particles and wind. Its vectors
//! are about 1 long.
//! @search flow field, swirl, divergence free, fluid, vector noise, turbulence
//! @in point default=mesh.position
//! @in scale default=2 -- Cells across one unit.
//! @in repeat default=false -- Whether it repeats every unit. The scale must then be whole.
//! @in seed -- Each whole number gives another pattern.
//! @example -> 0.4273509,0.6765312,-0.2736687
//! @example point=-0.1,1.9,0.4 repeat=true seed=3 -> -0.2018129,0.0347762,-0.1813978

// The curl of three noises, after Bridson, Hourihan and Nordenstam.
fn curl_noise_3d(point: vec3f, scale: f32, repeat: bool, seed: i32) -> vec3f {
    let period = vec3f(select(0.0, scale, repeat));
    let x = simplex_with_slope_3d(point * scale, period, seed);
    let y = simplex_with_slope_3d(point * scale, period, seed + 104729);
    let z = simplex_with_slope_3d(point * scale, period, seed + 209458);
    return 0.28 * vec3f(z.y - y.z, x.z - z.x, y.x - x.y);
}
