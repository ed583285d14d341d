//! Gamma
//! Lightens or darkens the middle tones, and keeps 0 and 1. Values below 0 give 0.
//! @search midtones, gamma correction
//! @in x default=0.8,0.3,0.1 color
//! @in amount default=1 range=0.1..4 -- Above 1 lightens: X is raised to 1 over this.
//! @example x=0.25,4,0,-1 amount=2 -> 0.5,2,0,0
//! @example x=0.5,1 amount=0 -> 0,1

fn gamma(x: T, amount: f32) -> T {
    return gamma_curve(x, amount);
}
