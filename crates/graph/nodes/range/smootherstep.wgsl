//! Smootherstep
//! Like Smoothstep, but its curvature also starts and ends at 0, so it leaves no crease in lighting.
//! @search quintic, fade, soft threshold
//! @in high default=1
//! @in x default=0.5
//! @out out bounds=0..1.0001
//! @example x=-1,0.25,0.9,2 -> 0,0.1035156,0.99144,1
//! @example low=3 high=1 x=1.5 -> 0.8964844
//! @example low=0.5 high=0.5 x=0.4,0.5,0.6 -> 0,1,1

// Ken Perlin's quintic.
fn smootherstep(low: T, high: T, x: T) -> T {
    let t = ramp_between(low, high, x);
    return t * t * t * (t * (6.0 * t - 15.0) + 10.0);
}
