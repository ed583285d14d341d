//! Saturation
//! Moves a colour toward or away from the grey that is as bright.
//! @search desaturate, greyscale, grayscale, colorfulness
//! @unity Saturation
//! @in x default=0.8,0.3,0.1 color
//! @in amount default=1 range=0..2 -- 0 is grey, and 1 changes nothing.
//! @example x=0.8,0.3,0.1 amount=0.25 -> 0.4939261,0.3689261,0.3189261

fn saturation(x: vec3f, amount: f32) -> vec3f {
    return mix(vec3f(rgb_luminance(x)), x, amount);
}
