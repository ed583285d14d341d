// The fog's colour, and how much of a point it hides.
fn host_fog(position: vec3f) -> vec4f {
    let thickness = host_lighting.fog_density * distance(position, scene.camera_position);
    return vec4f(host_lighting.fog_color, 1.0 - exp(-thickness));
}
