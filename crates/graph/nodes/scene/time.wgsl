//! Time
//! Seconds since the start.
//! @search clock, animate
//! @unity Time -- for Sine Time and Cosine Time add sin or cos; both deltas are delta_time
//! @example -> 2

fn time() -> f32 {
    return host.time;
}
