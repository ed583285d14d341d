//! Ease Bounce
//! Goes from 0 to 1 like a dropped ball. Out bounces at the end, and In at the start.
//! @search easing, tween, drop
//! @setting direction out | in_out | in
//! @in x default=0.5 range=0..1 -- Progress. It is kept within 0..1.
//! @example x=0.15,0.45,0.85,0.95 -> 0.1701563,0.8189062,0.9451562,0.9845312
//! @example x=-1,0.2,0.65,2 direction=in_out -> 0,0.11375,0.8403125,1
//! @example x=0,0.3,0.8,1 direction=in -> 0,0.069375,0.6975,1

// A parabola above the ground for a time of twice the reach.
fn hop(time: T, peak: f32, reach: f32) -> T {
    return reach * reach - (time - peak) * (time - peak);
}

// Robert Penner's bounce, in which each hop is twice as long as the one before.
fn bounce_in(t: T) -> T {
    let time = 2.75 * t;
    let small = max(hop(time, 0.125, 0.125), hop(time, 0.5, 0.25));
    return max(small, max(hop(time, 1.25, 0.5), hop(time, 2.75, 1.0)));
}

//! @when direction == in_out
fn ease_bounce(x: T) -> T {
    return ease_unfold(bounce_in(ease_fold(x)), x);
}

//! @when direction == in
fn ease_bounce(x: T) -> T {
    return bounce_in(saturate(x));
}

fn ease_bounce(x: T) -> T {
    return 1.0 - bounce_in(saturate(1.0 - x));
}
