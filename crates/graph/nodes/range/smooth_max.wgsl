//! Smooth Maximum
//! The larger of A and B, with the corner where they cross rounded off.
//! @search smax, soft max
//! @in width default=0.25 range=0..1 -- How near A and B must be for the rounding to start.
//! @example a=0,1,1.5,3 b=1 width=1 -> 1,1.25,1.5625,3
//! @example a=1,2 b=1 width=0,-1 -> 1,2

fn smooth_max(a: T, b: T, width: T) -> T {
    return max(a, b) + smooth_min_dip(a - b, width);
}
