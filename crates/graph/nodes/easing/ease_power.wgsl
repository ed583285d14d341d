//! Ease Power
//! Goes from 0 to 1 along a power of X. In starts slowly, and Out ends slowly.
//! @search easing, tween, quad, cubic, quart, quint
//! @setting direction in_out | in | out
//! @in x default=0.5 range=0..1 -- Progress. It is kept within 0..1.
//! @in power default=3 range=1..8 -- 2 is quadratic, 3 cubic, 4 quartic and 5 quintic.
//! @example x=-1,0.2,0.65,2 -> 0,0.032,0.8285,1
//! @example x=0,0.3,0.8,1 direction=in -> 0,0.027,0.512,1
//! @example x=0.15,0.45,0.85,0.95 direction=out -> 0.385875,0.833625,0.996625,0.999875
//! @example x=0.5,0.5,0,0.5 power=2,5,0,-1 direction=in -> 0.25,0.03125,0,1

fn power_in(t: T, power: T) -> T {
    return select(T(0.0), pow(t, max(power, T(0.0))), t > T(0.0));
}

//! @when direction == in
fn ease_power(x: T, power: T) -> T {
    return power_in(saturate(x), power);
}

//! @when direction == out
fn ease_power(x: T, power: T) -> T {
    return 1.0 - power_in(saturate(1.0 - x), power);
}

fn ease_power(x: T, power: T) -> T {
    return ease_unfold(power_in(ease_fold(x), power), x);
}
