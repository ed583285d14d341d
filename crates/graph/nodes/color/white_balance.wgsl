//! White Balance
//! Makes a colour warmer or cooler, and greener or pinker, as a change of light would.
//! @search temperature, tint, warm, cool, grade
//! @unity White Balance
//! @in x default=0.5,0.5,0.5 color
//! @in warmth range=-1..1 -- From blue to yellow.
//! @in tint range=-1..1 -- From green to pink.
//! @example x=0.8,0.3,0.1 -> 0.8,0.3,0.1
//! @example x=0.5,0.4,0.3 warmth=0.6 tint=-0.3 -> 0.5345664,0.4316697,0.1302712
//! @example x=0.5,0.4,0.3 warmth=-0.4 tint=0.2 -> 0.3886237,0.4094844,0.6417299
//! @example x=0,0,0 tint=-3.94824 -> 0,0,0

// Von Kries adaptation in CAT02's cone space, from a white on the CIE daylight locus to D65.
fn white_balance(x: vec3f, warmth: f32, tint: f32) -> vec3f {
    let white_x = 0.31271 - warmth / select(6.0, 12.0, warmth > 0.0);
    let white_y = max((2.87 - 3.0 * white_x) * white_x - 0.27509507 + tint / 12.0, 1e-3);
    let white = (vec3f(white_x, white_y, 1.0 - white_x - white_y) / white_y) * mat3x3f(
        0.7328, 0.4296, -0.1624,
        -0.7036, 1.6975, 0.0061,
        0.003, 0.0136, 0.9834,
    );
    let cones = x * mat3x3f(
        0.390405, 0.549941, 0.00892632,
        0.0708416, 0.963172, 0.00135775,
        0.0231082, 0.128021, 0.936245,
    );
    return (cones * vec3f(0.949237, 1.03542, 1.08728) / max(white, vec3f(1e-3))) * mat3x3f(
        2.85847, -1.62879, -0.024891,
        -0.210182, 1.1582, 0.000324281,
        -0.041812, -0.118169, 1.06867,
    );
}
