// The colour of wireframe lines, which shows against both dark and light.

@fragment
fn fragment() -> @location(0) vec4f {
    return vec4f(0.1, 0.45, 0.9, 0.6);
}
