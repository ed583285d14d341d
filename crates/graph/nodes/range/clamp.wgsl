//! Clamp
//! X, kept between Low and High. If they cross, High wins.
//! @search limit
//! @unity Clamp
//! @in high default=1
//! @example x=-1,0.5,9 low=0 high=2 -> 0,0.5,2
//! @example x=5 low=3 high=2 -> 2

fn clamp(x: T, low: T, high: T) -> T {
    return min(max(x, low), high);
}
