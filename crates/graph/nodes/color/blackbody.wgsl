//! Blackbody
//! The colour of something that glows with heat, with its brightest channel at 1. Below 1000 K it
//! fades to black.
//! @search kelvin, color temperature, colour temperature, fire, lava, incandescent
//! @unity Blackbody -- model picker_fit
//! @setting model physical | picker_fit
//! @in kelvin default=2700 range=0..15000 -- A candle is 1900, a bulb 2700, and daylight 6500.
//! @out out bounds=0..1.001
//! @example kelvin=2700 -> 1,0.4159211,0.0983793
//! @example kelvin=12000 -> 0.5269912,0.6354877,1
//! @example kelvin=750 -> 0.5,0.0043215,0
//! @example kelvin=-5 -> 0,0,0
//! @example kelvin=3000 model=picker_fit -> 1,0.6955177,0.4159861
//! @example kelvin=9000 model=picker_fit -> 0.8380592,0.8832421,1
//! @example kelvin=0 model=picker_fit -> 0,0,0

// Krystek's fit to the Planckian locus, in CIE 1960 coordinates. It ends at 15000 K.
//! @when model == physical
fn blackbody(kelvin: f32) -> vec3f {
    let t = clamp(kelvin, 1000.0, 15000.0);
    let terms = vec3f(1.0, t, t * t);
    let u = dot(terms, vec3f(0.86011776, 1.5411825e-4, 1.2864121e-7))
        / dot(terms, vec3f(1.0, 8.4242024e-4, 7.0814516e-7));
    let v = dot(terms, vec3f(0.31739873, 4.2280625e-5, 4.2048169e-8))
        / dot(terms, vec3f(1.0, -2.8974182e-5, 1.6145605e-7));
    let rgb = vec3f(3.0 * u, 2.0 * v, 4.0 - u - 10.0 * v) * mat3x3f(
        3.2404542, -1.5371385, -0.4985314,
        -0.969266, 1.8760108, 0.041556,
        0.0556434, -0.2040259, 1.0572252,
    );
    return saturate(rgb / channel_span(rgb).y) * saturate(kelvin / 500.0 - 1.0);
}

// A fit to the numbers that an sRGB picker shows. Used as a linear colour, it is too pale.
//! @when model == picker_fit
fn blackbody(kelvin: f32) -> vec3f {
    let t = max(kelvin, 1.0);
    let falling = vec2f(5.61e7, 3.52e7) * pow(t, -1.5) + vec2f(148.0, 184.0);
    let rising = vec2f(100.04, 194.18) * log(t) - vec2f(623.6, 1448.6);
    let bytes = vec3f(falling.x, select(rising.x, falling.y, t > 6500.0), rising.y);
    return saturate(bytes / 255.0) * saturate(kelvin / 1000.0);
}
