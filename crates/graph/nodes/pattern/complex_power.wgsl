//! Complex Power
//! A complex number, with X real and Y imaginary, raised to a power. 0 to the 0 is 1, and to any other
//! power 0.
//! @search fractal, mandelbrot, julia, multibrot, square, imaginary, cpow
//! @in x default=mesh.uv0
//! @in power default=2
//! @example x=1,2 -> -3,4
//! @example x=0.5,1 power=3 -> -1.375,-0.25
//! @example x=-4,0 power=0.5 -> 0,2
//! @example x=0,0 power=-1 -> 0,0
//! @example x=0,0 power=0 -> 1,0

//! @when power == 2
fn complex_power(x: vec2f, power: f32) -> vec2f {
    return vec2f(x.x * x.x - x.y * x.y, 2.0 * x.x * x.y);
}

//! @when power == 3
fn complex_power(x: vec2f, power: f32) -> vec2f {
    return x * vec2f(x.x * x.x - 3.0 * x.y * x.y, 3.0 * x.x * x.x - x.y * x.y);
}

fn complex_power(x: vec2f, power: f32) -> vec2f {
    let squared = dot(x, x);
    let size = select(f32(power == 0.0), pow(squared, 0.5 * power), squared > 0.0);
    let angle = power * safe_atan2(x.y, x.x);
    return size * vec2f(cos(angle), sin(angle));
}
