//! Time
//! Seconds since the start.
//! @search clock, animate
//! @example -> 2

fn time() -> f32 {
    return host.time;
}
