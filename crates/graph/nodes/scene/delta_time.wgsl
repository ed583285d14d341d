//! Delta Time
//! Seconds since the last frame.
//! @search frame time, dt
//! @example -> 0.25

fn delta_time() -> f32 {
    return host.delta_time;
}
