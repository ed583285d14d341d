//! Ease Exponential
//! Goes from 0 to 1 with its speed doubling ten times. In starts slowly, and Out ends slowly.
//! @search easing, tween, expo
//! @setting direction in_out | in | out
//! @in x default=0.5 range=0..1 -- Progress. It is kept within 0..1.
//! @example x=-1,0.2,0.65,2 -> 0,0.007331378,0.9379277,1
//! @example x=0,0.3,0.8,1 direction=in -> 0,0.00684262,0.2492669,1
//! @example x=0.15,0.45,0.85,0.95 direction=out -> 0.6470785,0.9567401,0.9982127,0.9995951

//! @when direction == in
fn ease_exponential(x: T) -> T {
    return exponential_in(saturate(x));
}

//! @when direction == out
fn ease_exponential(x: T) -> T {
    return 1.0 - exponential_in(saturate(1.0 - x));
}

fn ease_exponential(x: T) -> T {
    return ease_unfold(exponential_in(ease_fold(x)), x);
}
