//! Smooth Minimum
//! The smaller of A and B, with the corner where they cross rounded off.
//! @search smin, soft min
//! @in width default=0.25 range=0..1 -- How near A and B must be for the rounding to start.
//! @example a=0,1,1.5,3 b=1 width=1 -> 0,0.75,0.9375,1
//! @example a=1,2 b=1 width=0,-1 -> 1,1

fn smooth_min(a: T, b: T, width: T) -> T {
    return min(a, b) - smooth_min_dip(a - b, width);
}
