// A white matt surface under the environment. The roughest reflection weighs light just as it does.
fn host_ambient(normal: vec3f) -> vec3f {
    return host_reflection(normal, 1.0);
}
