//! Ease Circular
//! Goes from 0 to 1 along a quarter of a circle. In starts slowly, and Out ends slowly.
//! @search easing, tween, circ
//! @setting direction in_out | in | out
//! @in x default=0.5 range=0..1 -- Progress. It is kept within 0..1.
//! @example x=-1,0.2,0.65,2 -> 0,0.04174243,0.8570714,1
//! @example x=0,0.3,0.8,1 direction=in -> 0,0.0460608,0.4,1
//! @example x=0.15,0.45,0.85,0.95 direction=out -> 0.5267827,0.8351647,0.988686,0.9987492

fn circular_in(t: T) -> T {
    return 1.0 - sqrt(max(1.0 - t * t, T(0.0)));
}

//! @when direction == in
fn ease_circular(x: T) -> T {
    return circular_in(saturate(x));
}

//! @when direction == out
fn ease_circular(x: T) -> T {
    return 1.0 - circular_in(saturate(1.0 - x));
}

fn ease_circular(x: T) -> T {
    return ease_unfold(circular_in(ease_fold(x)), x);
}
