//! Simple Noise
//! Three octaves of value noise, from 0 to 0.875, with the very values of Unity's node of this name.
//! Value Noise has more options.
//! @search unity noise, clouds
//! @unity Simple Noise -- Flip V to get the same picture.
//! @setting hash integer | legacy
//! @in uv default=mesh.uv0
//! @in scale default=30 range=1..500 -- Cells across one unit of UV, in the finest octave.
//! @out out bounds=-0.001..0.876
//! @example uv=0.3,0.7 scale=11 -> 0.51379
//! @example uv=-2.4,0.1 scale=3 -> 0.33756
//! @example uv=0,0 hash=legacy -> 0

fn simple_corner(corner: vec2f, is_legacy: bool) -> f32 {
    let by_sine = fract(sin(dot(corner, vec2f(12.9898, 78.233))) * 43758.5453);
    return select(simple_integer_hash(corner).x, by_sine, is_legacy);
}

fn simple_octave(point: vec2f, is_legacy: bool) -> f32 {
    let cell = floor(point);
    let weight = smoothstep(vec2f(0.0), vec2f(1.0), point - cell);
    let near = vec2f(simple_corner(cell, is_legacy), simple_corner(cell + vec2f(1.0, 0.0), is_legacy));
    let far = vec2f(simple_corner(cell + vec2f(0.0, 1.0), is_legacy), simple_corner(cell + 1.0, is_legacy));
    let sides = mix(near, far, weight.y);
    return mix(sides.x, sides.y, weight.x);
}

fn simple_octaves(point: vec2f, is_legacy: bool) -> f32 {
    return 0.125 * simple_octave(point, is_legacy)
        + 0.25 * simple_octave(point * 0.5, is_legacy)
        + 0.5 * simple_octave(point * 0.25, is_legacy);
}

//! @when hash == legacy
fn simple_noise(uv: vec2f, scale: f32) -> f32 {
    return simple_octaves(uv * scale, true);
}

fn simple_noise(uv: vec2f, scale: f32) -> f32 {
    return simple_octaves(uv * scale, false);
}
