//! Vibrance
//! Saturates dull colours, and leaves vivid ones as they are.
//! @search smart saturation, pop
//! @in x default=0.5,0.35,0.25 color
//! @in amount default=0.5 range=-1..1 -- 0 changes nothing.
//! @example x=0.5,0.35,0.25 amount=0.8 -> 0.5501266,0.3401266,0.2001266
//! @example x=1,0.5,0 amount=1 -> 1,0.5,0
//! @example x=0,0,0 -> 0,0,0

fn vibrance(x: vec3f, amount: f32) -> vec3f {
    let span = channel_span(x);
    let dullness = saturate(span.x / max(span.y, 1e-20));
    return mix(vec3f(rgb_luminance(x)), x, 1.0 + amount * dullness);
}
