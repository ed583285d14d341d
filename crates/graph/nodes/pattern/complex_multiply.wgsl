//! Complex Multiply
//! The product of two complex numbers, with X real and Y imaginary: lengths multiply and angles add.
//! @search fractal, mandelbrot, julia, imaginary, cmul
//! @in a default=mesh.uv0
//! @in b default=0,1
//! @example a=1,2 b=3,-4 -> 11,2

fn complex_multiply(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
