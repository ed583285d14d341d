//! Smoothstep
//! A smooth ramp from 0 at Low to 1 at High. It falls if Low is above High, and is a step if they
//! are equal.
//! @search ease, soft threshold, hermite
//! @unity Smoothstep
//! @in high default=1
//! @in x default=0.5
//! @out out bounds=0..1.0001
//! @example low=0 high=1 x=-1,0.25,2 -> 0,0.15625,1
//! @example low=1 high=0 x=0.25 -> 0.84375
//! @example low=0.5 high=0.5 x=0.4,0.5,0.6 -> 0,1,1

//! @when low < high
fn smoothstep(low: T, high: T, x: T) -> T {
    return smoothstep(low, high, x);
}

fn smoothstep(low: T, high: T, x: T) -> T {
    let is_step = low == high;
    let t = saturate((x - low) / select(high - low, T(1.0), is_step));
    return select(t * t * (3.0 - 2.0 * t), step(low, x), is_step);
}
