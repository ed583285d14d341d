//! Clamp Length
//! X, stretched or shrunk until its length is between Low and High. A zero vector stays zero.
//! @search limit length, clamp magnitude, set length
//! @in high default=1
//! @example x=-3 -> -1
//! @example x=3,4 high=2 -> 1.2,1.6
//! @example x=0.1,0.2,0.2 low=0.6 -> 0.2,0.4,0.4
//! @example x=1,1,1,1 high=3 -> 1,1,1,1
//! @example x=0,0,0 low=1 high=2 -> 0,0,0

fn clamp_length(x: T, low: f32, high: f32) -> T {
    let size = length(x);
    return x * (min(max(size, low), high) / select(1.0, size, size > 0.0));
}
