// The brightness of a linear colour with sRGB's primaries.
fn rgb_luminance(rgb: vec3f) -> f32 {
    return dot(rgb, vec3f(0.2126729, 0.7151522, 0.072175));
}

// A colour's lowest and highest channels.
fn channel_span(rgb: vec3f) -> vec2f {
    return vec2f(min(rgb.r, min(rgb.g, rgb.b)), max(rgb.r, max(rgb.g, rgb.b)));
}

// The hue of HSV and HSL, in turns from red. Grey has 0.
fn hexcone_hue(rgb: vec3f) -> f32 {
    let span = channel_span(rgb);
    let slopes = (rgb.gbr - rgb.brg) / max(span.y - span.x, 1e-20);
    let past_red = select(slopes.b + 4.0, slopes.g + 2.0, rgb.g == span.y);
    return fract(select(past_red, slopes.r, rgb.r == span.y) / 6.0);
}

// The fully saturated colour of a hue.
fn hexcone_color(hue: f32) -> vec3f {
    return saturate(abs(fract(hue - vec3f(0.0, 1.0, 2.0) / 3.0) * 6.0 - 3.0) - 1.0);
}

// Björn Ottosson's Oklab.
fn oklab_from_rgb(rgb: vec3f) -> vec3f {
    let cones = rgb * mat3x3f(
        0.41222147, 0.53633254, 0.05144599,
        0.21190350, 0.68069955, 0.10739696,
        0.08830246, 0.28171884, 0.62997870,
    );
    let roots = sign(cones) * pow(max(abs(cones), vec3f(1e-30)), vec3f(1.0 / 3.0));
    return roots * mat3x3f(
        0.21045426, 0.79361779, -0.00407205,
        1.97799850, -2.42859221, 0.45059371,
        0.02590404, 0.78277177, -0.80867577,
    );
}

// The inverse of Oklab. A channel that would be negative is 0.
fn rgb_from_oklab(lab: vec3f) -> vec3f {
    let roots = lab * mat3x3f(
        1.0, 0.39633778, 0.21580376,
        1.0, -0.10556135, -0.06385417,
        1.0, -0.08948418, -1.29148555,
    );
    let rgb = (roots * roots * roots) * mat3x3f(
        4.07674166, -3.30771159, 0.23096993,
        -1.26843800, 2.60975740, -0.34131940,
        -0.00419609, -0.70341861, 1.70761470,
    );
    return max(rgb, vec3f(0.0));
}

// 1 for colours within `range` of `key`, falling to 0 over a further `softness`.
fn color_match(rgb: vec3f, key: vec3f, range: f32, softness: f32) -> f32 {
    return saturate(1.0 - (distance(rgb, key) - range) / max(softness, 1e-5));
}

// X to the power of 1 / gamma, and 0 at or below 0.
fn gamma_curve(x: T, gamma: f32) -> T {
    let curved = pow(max(x, T(1e-30)), T(1.0 / max(gamma, 0.01)));
    return select(T(0.0), curved, x > T(0.0));
}
