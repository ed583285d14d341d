//! Gain
//! Bends 0..1 into an S while keeping its ends and its middle.
//! @search schlick, s curve
//! @in x default=0.5 range=0..1 -- It is kept within 0..1.
//! @in amount default=0.75 range=0..1 -- Above 0.5 it adds contrast, and below it takes some away.
//! @example x=-1,0.25,0.5,0.9 -> 0,0.125,0.5,0.9615385
//! @example x=0.3 amount=0.5,0.1 -> 0.3,0.4655172
//! @example x=0,0.3,0.5,0.7 amount=0,0,1,1 -> 0,0.5,0.5,1

fn gain(x: T, amount: T) -> T {
    return ease_unfold(schlick_bias(ease_fold(x), 1.0 - amount), x);
}
