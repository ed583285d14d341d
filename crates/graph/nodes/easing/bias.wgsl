//! Bias
//! Bends 0..1 up or down while keeping its ends, much like a gamma curve.
//! @search schlick, midtones, skew
//! @in x default=0.5 range=0..1 -- It is kept within 0..1.
//! @in amount default=0.25 range=0..1 -- What 0.5 becomes.
//! @out out bounds=0..1.0001
//! @example x=-1,0.5,0.8,2 -> 0,0.25,0.5714286,1
//! @example x=0.3 amount=0.5,0.9 -> 0.3,0.7941176
//! @example x=1,0,0.5,0.5 amount=0,1,0,1 -> 1,0,0,1

fn bias(x: T, amount: T) -> T {
    return schlick_bias(saturate(x), amount);
}
