//! Noise Sine Wave
//! The sine of X with random jitter added, like a flickering flame.
//! @search flicker, jitter
//! @unity Noise Sine Wave -- Choose the hash sine, whose numbers differ from one GPU to another.
//! @setting hash portable | sine
//! @in x default=host.time -- In radians.
//! @in amount default=-0.5,0.5 -- The least and the most that is added.
//! @example x=1 -> 0.6038568
//! @example x=0.5,-2 -> 0.4260521,-0.6524595
//! @example x=0,1.25,3 amount=0,0.25 -> 0.02430798,0.9781747,0.1985013
//! @example x=0.25,0.75,-1,2 -> -0.2225771,0.7568709,-0.735634,1.345861
//! @example x=0.5,-2 amount=0.25,0.25 hash=sine -> 0.7294255,-0.6592974

fn jitter(x: f32) -> f32 {
    return cell_random(vec2f(floor(x * 4096.0), 0.0), vec2f(0.0), 0).x;
}

//! @when hash == sine
fn noise_sine_wave(x: T, amount: vec2f) -> T {
    let random = fract(43758.5453 * sin(91.2228 * (sin(x) - sin(x + 1.0))));
    return sin(x) + mix(T(amount.x), T(amount.y), random);
}

//! @when T == f32
fn noise_sine_wave(x: T, amount: vec2f) -> T {
    return sin(x) + mix(amount.x, amount.y, jitter(x));
}

//! @when T == vec2f
fn noise_sine_wave(x: T, amount: vec2f) -> T {
    return sin(x) + mix(T(amount.x), T(amount.y), T(jitter(x.x), jitter(x.y)));
}

//! @when T == vec3f
fn noise_sine_wave(x: T, amount: vec2f) -> T {
    return sin(x) + mix(T(amount.x), T(amount.y), T(jitter(x.x), jitter(x.y), jitter(x.z)));
}

fn noise_sine_wave(x: T, amount: vec2f) -> T {
    let random = T(jitter(x.x), jitter(x.y), jitter(x.z), jitter(x.w));
    return sin(x) + mix(T(amount.x), T(amount.y), random);
}
