// The cosine of the angle between two vectors of any length.
fn unit_cosine(a: vec3f, b: vec3f) -> f32 {
    return dot(unit_or_z(a), unit_or_z(b));
}

// X, kept within 0..1, to a power of 0 or more. 0 to the 0 is 1.
fn light_falloff(x: f32, power: f32) -> f32 {
    let raised = pow(clamp(x, 1e-6, 1.0), max(power, 0.0));
    return select(raised, f32(power <= 0.0), x <= 1e-6);
}
