//! Linear Step
//! A straight ramp from 0 at Low to 1 at High, flat beyond them. It falls if Low is above High, and
//! is a step if they are equal.
//! @search linstep, linearstep, clamped inverse lerp
//! @in high default=1
//! @in x default=0.5
//! @out out bounds=0..1
//! @example low=2 high=6 x=0,3,8 -> 0,0.25,1
//! @example low=6 high=2 x=3 -> 0.75
//! @example low=0.5 high=0.5 x=0.4,0.5,0.6 -> 0,1,1

//! @when low != high
fn linear_step(low: T, high: T, x: T) -> T {
    return saturate((x - low) / (high - low));
}

fn linear_step(low: T, high: T, x: T) -> T {
    return ramp_between(low, high, x);
}
