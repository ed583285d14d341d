// The environment, whose mip levels are blurred for rising roughness.
fn host_reflection(direction: vec3f, roughness: f32) -> vec3f {
    let turn = host_lighting.environment_turn;
    let across = turn.x * direction.xz + turn.y * vec2f(-direction.z, direction.x);
    // A cube map has no answer for a zero vector.
    let up = select(direction.y, 1.0, all(direction == vec3f(0.0)));
    let blur = saturate(roughness);
    let level = blur * (5.0 - 2.0 * blur) / 3.0 * f32(textureNumLevels(host_environment) - 1u);
    let color = textureSampleLevel(host_environment, host_sampler, vec3f(across.x, up, across.y), level);
    return color.rgb * host_lighting.environment_strength;
}
