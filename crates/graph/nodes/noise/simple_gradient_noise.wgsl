//! Simple Gradient Noise
//! Perlin's noise about 0.5, with the very values of Unity's Gradient Noise. It can go a little
//! beyond 0 and 1. Gradient Noise has more options.
//! @search unity perlin
//! @unity Gradient Noise -- Flip V to get the same picture.
//! @setting hash integer | legacy
//! @in uv default=mesh.uv0
//! @in scale default=10 range=1..100 -- Cells across one unit of UV.
//! @out out bounds=-0.25..1.25
//! @example uv=0.33,0.77 -> 0.65093
//! @example uv=0.33,0.77 hash=legacy -> 0.44515
//! @example uv=-0.72,-0.13 hash=legacy -> 0.55403

// McEwan's permutation polynomial. Whole numbers keep it exact on every GPU.
fn permuted(number: i32) -> i32 {
    return (34 * number + 1) * number % 289;
}

fn simple_slope(corner: vec2f, offset: vec2f, is_legacy: bool) -> f32 {
    let key = vec2i(corner) % 289;
    let permutation = permuted(permuted(key.x) + key.y);
    let by_polynomial = f32((permutation % 41 + 41) % 41) * (2.0 / 41.0) - 1.0;
    let random = select(simple_integer_hash(corner).x, by_polynomial, is_legacy);
    let slope = vec2f(random - floor(random + 0.5), abs(random) - 0.5);
    return dot(normalize(slope), offset);
}

fn simple_gradient_field(point: vec2f, is_legacy: bool) -> f32 {
    let cell = floor(point);
    let t = point - cell;
    let fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    let unit = vec2f(0.0, 1.0);
    let near = vec2f(simple_slope(cell, t, is_legacy), simple_slope(cell + unit.yx, t - unit.yx, is_legacy));
    let far = vec2f(simple_slope(cell + unit, t - unit, is_legacy), simple_slope(cell + 1.0, t - 1.0, is_legacy));
    let sides = mix(near, far, fade.y);
    return 0.5 + mix(sides.x, sides.y, fade.x);
}

//! @when hash == legacy
fn simple_gradient_noise(uv: vec2f, scale: f32) -> f32 {
    return simple_gradient_field(uv * scale, true);
}

fn simple_gradient_noise(uv: vec2f, scale: f32) -> f32 {
    return simple_gradient_field(uv * scale, false);
}
