//! Ease Elastic
//! Goes from 0 to 1 like a spring. In winds up before it goes, and Out wobbles as it settles.
//! @search easing, tween, spring, wobble
//! @setting direction out | in_out | in
//! @in x default=0.5 range=0..1 -- Progress. It is kept within 0..1.
//! @in swings default=3.3333333 range=1..10 -- How many times it goes to and fro.
//! @example x=0.15,0.45,0.85,0.95 -> 1.352921,1.04326,0.9991063,0.9997975
//! @example x=-1,0.2,0.65,2 direction=in_out -> 0,0.007331378,0.9379277,1
//! @example x=0,0.3,0.8,1 direction=in -> 0,-0.003421309,-0.1246334,1
//! @example x=0.2 swings=1,6 -> 0.9229723,0.9229723

// After Robert Penner's elastic easing.
fn elastic_in(t: T, swings: T) -> T {
    return exponential_in(t) * sine_at((1.0 - t) * swings + 0.25);
}

//! @when direction == in_out
fn ease_elastic(x: T, swings: T) -> T {
    return ease_unfold(elastic_in(ease_fold(x), swings), x);
}

//! @when direction == in
fn ease_elastic(x: T, swings: T) -> T {
    return elastic_in(saturate(x), swings);
}

fn ease_elastic(x: T, swings: T) -> T {
    return 1.0 - elastic_in(saturate(1.0 - x), swings);
}
