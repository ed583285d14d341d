//! RGB to HSL
//! A colour's hue, saturation and lightness. For CSS's numbers, encode it as sRGB first.
//! @search separate hsl, color space, colour space, convert
//! @in x default=0.8,0.3,0.1 color
//! @out h bounds=0..1 -- The hue, in turns from red.
//! @example x=0.9,0.4,0.6 -> hsl=0.9333333,0.7142857,0.65 h=0.9333333 s=0.7142857 l=0.65
//! @example x=0.1,0.3,0.2 -> hsl=0.4166667,0.5,0.2
//! @example x=1,1,1 -> hsl=0,0,1

struct Hsl {
    hsl: vec3f,
    h: f32,
    s: f32,
    l: f32,
}

fn hsl_saturation(span: vec2f) -> f32 {
    let widest = 1.0 - abs(span.x + span.y - 1.0);
    return select(0.0, (span.y - span.x) / max(widest, 1e-20), widest > 0.0);
}

//! @inline
fn rgb_to_hsl(x: vec3f) -> Hsl {
    let span: vec2f = channel_span(x);
    let h: f32 = hexcone_hue(x);
    let s: f32 = hsl_saturation(span);
    let l: f32 = (span.x + span.y) * 0.5;
    return Hsl(vec3f(h, s, l), h, s, l);
}
