//! Ease Back
//! Goes from 0 to 1 with a swing beyond them. In draws back first, and Out overshoots and returns.
//! @search easing, tween, overshoot, anticipate
//! @setting direction out | in_out | in
//! @in x default=0.5 range=0..1 -- Progress. It is kept within 0..1.
//! @in overshoot default=1.70158 range=0..5 -- The default swings a tenth too far.
//! @example x=0.15,0.45,0.85,0.95 -> 0.5702837,1.065253,1.029168,1.003916
//! @example x=-1,0.2,0.65,2 direction=in_out -> 0,-0.04967584,0.9535661,1
//! @example x=0,0.3,0.8,1 direction=in -> 0,-0.08019954,0.2941978,1
//! @example x=0.5 overshoot=0,4 -> 0.875,1.375

// Robert Penner's back easing.
fn back_in(t: T, overshoot: T) -> T {
    return t * t * (t + overshoot * (t - 1.0));
}

//! @when direction == in_out
fn ease_back(x: T, overshoot: T) -> T {
    return ease_unfold(back_in(ease_fold(x), overshoot), x);
}

//! @when direction == in
fn ease_back(x: T, overshoot: T) -> T {
    return back_in(saturate(x), overshoot);
}

fn ease_back(x: T, overshoot: T) -> T {
    return 1.0 - back_in(saturate(1.0 - x), overshoot);
}
