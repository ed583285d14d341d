//! Hue Shift
//! Turns a colour around the colour wheel. In Oklch it keeps looking equally bright.
//! @search hue rotate, recolour, hsv adjust
//! @unity Hue -- shift is in turns: divide Degrees by 360
//! @setting space hsv | oklch
//! @in x default=0.8,0.3,0.1 color
//! @in shift range=-0.5..0.5 -- In turns, from red toward yellow.
//! @example x=0.8,0.3,0.1 shift=0.25 -> 0.25,0.8,0.1
//! @example x=0.4,0.4,0.4 shift=-0.3 -> 0.4,0.4,0.4
//! @example x=0.6,0.3,0.2 shift=0.3 space=oklch -> 0.2086549,0.4422356,0.2698041

//! @when space == hsv
fn hue_shift(x: vec3f, shift: f32) -> vec3f {
    let span = channel_span(x);
    return span.x + (span.y - span.x) * hexcone_color(hexcone_hue(x) + shift);
}

//! @when space == oklch
fn hue_shift(x: vec3f, shift: f32) -> vec3f {
    let lab = oklab_from_rgb(x);
    return rgb_from_oklab(vec3f(lab.x, turn_back(lab.yz, shift * -6.2831853)));
}
