
// The final colour of a lit surface under glTF's sheen, and over that its clear coat.
fn host_shade_layers(
    position: vec3f, normal: vec3f, view: vec3f,
    base_color: vec3f, metallic: f32, roughness: f32, emission: vec3f, occlusion: f32,
    coat: f32, coat_roughness: f32, coat_normal: vec3f, sheen_color: vec3f, sheen_roughness: f32,
) -> vec3f {
    let sources = vec2f(1.0, saturate(occlusion));
    let base = host_reflected(normal, view, saturate(base_color), saturate(metallic), saturate(roughness)) * sources;

    let tint = saturate(sheen_color);
    let sheen = host_sheen(normal, view, host_lighting.light_direction, sheen_roughness);
    let on_fibres = mat2x3f(host_lighting.light_color, host_ambient(normal)) * (sheen * sources);
    let cloth = base * (1.0 - max(tint.r, max(tint.g, tint.b)) * sheen.y) + tint * on_fibres;

    // But for its Fresnel term, the coat reflects as a white metal does.
    let gloss = host_reflected(coat_normal, view, vec3f(1.0), 1.0, saturate(coat_roughness)) * sources;
    let share = host_coat_share(coat, coat_normal, view);
    let fog = host_fog(position);
    return mix(host_tone_map((cloth + emission) * (1.0 - share) + gloss * share), fog.rgb, fog.a);
}
