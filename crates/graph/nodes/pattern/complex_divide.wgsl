//! Complex Divide
//! One complex number over another, with X real and Y imaginary. Dividing by 0 gives 0.
//! @search fractal, newton, mobius, inversion, imaginary, cdiv
//! @in a default=1,0
//! @in b default=mesh.uv0
//! @example a=11,2 b=3,-4 -> 1,2
//! @example a=1,2 b=0,0 -> 0,0

fn complex_divide(a: vec2f, b: vec2f) -> vec2f {
    let squared = dot(b, b);
    return vec2f(dot(a, b), a.y * b.x - a.x * b.y) / select(1.0, squared, squared > 0.0);
}
