//! Levels
//! Sets the black point, the white point and the middle tones, as a paint program does.
//! @search histogram, black point, white point, grade
//! @in x default=0.8,0.3,0.1 color
//! @in black range=0..1 -- This and all below it become Low.
//! @in white default=1 range=0..1 -- This and all above it become High.
//! @in gamma default=1 range=0.1..4 -- Above 1 lightens the middle tones.
//! @in low range=0..1
//! @in high default=1 range=0..1
//! @example x=0.1,0.3,0.9 black=0.2 white=0.6 gamma=2 low=0.1 high=0.7 -> 0.1,0.4,0.7
//! @example x=0.4,0.5,0.6 black=0.5 white=0.5 -> 0,1,1
//! @example x=0.25 black=1 white=0 -> 0.75

fn levels(x: T, black: f32, white: f32, gamma: f32, low: f32, high: f32) -> T {
    let ramp = ramp_between(T(black), T(white), x);
    return low + (high - low) * gamma_curve(ramp, gamma);
}
