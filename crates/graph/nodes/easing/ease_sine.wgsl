//! Ease Sine
//! The gentlest way from 0 to 1, along part of a sine wave. In starts slowly, and Out ends slowly.
//! @search easing, tween
//! @setting direction in_out | in | out
//! @in x default=0.5 range=0..1 -- Progress. It is kept within 0..1.
//! @example x=-1,0.2,0.65,2 -> 0,0.0954915,0.7269952,1
//! @example x=0,0.3,0.8,1 direction=in -> 0,0.1089935,0.690983,1
//! @example x=0.15,0.45,0.85,0.95 direction=out -> 0.2334454,0.649448,0.9723699,0.9969173

fn sine_in(t: T) -> T {
    return 1.0 - cos(1.5707964 * t);
}

//! @when direction == in
fn ease_sine(x: T) -> T {
    return sine_in(saturate(x));
}

//! @when direction == out
fn ease_sine(x: T) -> T {
    return 1.0 - sine_in(saturate(1.0 - x));
}

fn ease_sine(x: T) -> T {
    return ease_unfold(sine_in(ease_fold(x)), x);
}
