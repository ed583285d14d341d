//! RGB to HSV
//! A colour's hue, saturation and value. For a picker's numbers, encode it as sRGB first.
//! @search separate hsv, split color, hsb, color space, colour space, convert
//! @in x default=0.8,0.3,0.1 color
//! @out h bounds=0..1 -- The hue, in turns from red.
//! @example x=0.8,0.1,0.3 -> hsv=0.952381,0.875,0.8 h=0.952381 s=0.875 v=0.8
//! @example x=0.2,2,0.5 -> hsv=0.3611111,0.9,2
//! @example x=0.3,0.1,0.6 -> hsv=0.7333333,0.8333333,0.6
//! @example x=0,0,0 -> hsv=0,0,0

struct Hsv {
    hsv: vec3f,
    h: f32,
    s: f32,
    v: f32,
}

fn hsv_saturation(span: vec2f) -> f32 {
    return select(0.0, (span.y - span.x) / max(span.y, 1e-20), span.y > 0.0);
}

//! @inline
fn rgb_to_hsv(x: vec3f) -> Hsv {
    let span: vec2f = channel_span(x);
    let h: f32 = hexcone_hue(x);
    let s: f32 = hsv_saturation(span);
    return Hsv(vec3f(h, s, span.y), h, s, span.y);
}
