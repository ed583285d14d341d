// The matrix that takes the three axes and the origin to these.
fn affine_matrix(x: vec3f, y: vec3f, z: vec3f, origin: vec3f) -> mat4x4f {
    return mat4x4f(vec4f(x, 0.0), vec4f(y, 0.0), vec4f(z, 0.0), vec4f(origin, 1.0));
}
