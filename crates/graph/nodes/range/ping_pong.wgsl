//! Ping-Pong
//! X, brought between Low and High by turning back at each of them.
//! @search pingpong, mirror repeat, back and forth, zigzag
//! @in high default=1
//! @example x=0.25,1.25,2.25,-0.25 -> 0.25,0.75,0.25,0.25
//! @example x=3,4.5,0 low=1 high=3 -> 3,1.5,2
//! @example x=7.5 low=2 high=2,0 -> 2,0.5

fn ping_pong(x: T, low: T, high: T) -> T {
    let span = high - low;
    return low + span * abs(sawtooth_at(ratio_or_zero(x - low, 2.0 * span)));
}
