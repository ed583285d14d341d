//! Twist
//! Shears UVs.
//! @in uv default=mesh.uv0
//! @in amount default=0.5 range=0..1
//! @setting axis u | v

//! @when axis == v
fn twist(uv: vec2f, amount: f32) -> vec2f {
    return uv + vec2f(0.0, uv.x * amount);
}

fn twist(uv: vec2f, amount: f32) -> vec2f {
    return uv + vec2f(uv.y * amount, 0.0);
}
