// The share of even light that GGX microfacets reflect in one bounce: all of it, and the part that
// Schlick's (1 - cos)^5 weighs. Both are fits to the integrals, good to about 0.01.
fn host_bounce(facing: f32, roughness: f32) -> vec2f {
    let alpha = roughness * roughness;
    let t = alpha / (alpha + facing);
    let powers = vec4f(1.0, roughness, alpha, alpha * roughness);
    let lost = powers * mat4x4f(
        -0.3082, 3.013, -11.3583, 15.9211,
        3.8303, -18.1313, 58.2503, -65.1479,
        -7.1886, 28.6948, -87.0959, 89.5439,
        3.8173, -14.0764, 40.8721, -40.6287,
    );
    let spread = powers * mat4x4f(
        -2.7771, 8.3948, -6.9833, -0.1805,
        2.7864, -17.8836, 45.353, -30.6403,
        4.8927, 0.74, -12.5076, 7.4227,
        -4.6872, 5.2543, -22.3506, 22.2179,
    );
    let square = (1.0 - facing) * (1.0 - facing);
    let mirror = vec2f(square * square * (1.0 - facing), square);
    let whole = saturate(1.0 - t * (lost.x + t * (lost.y + t * (lost.z + t * lost.w))));
    return vec2f(whole, clamp(mirror.x + t * dot(mirror, spread.xy + t * spread.zw), 0.0, whole));
}

// What glTF 2.0's metallic-roughness material reflects of the sun, and of the environment. Light
// that bounces between microfacets is put back by Emmanuel Turquin's method.
fn host_reflected(normal: vec3f, view: vec3f, base_color: vec3f, metallic: f32, roughness: f32) -> mat2x3f {
    let facing = clamp(dot(normal, view), 1e-4, 1.0);
    let bounce = host_bounce(facing, roughness);
    // The reflectance head-on: the metal's in rgb, and the dielectric's in a.
    let f0 = vec4f(base_color, 0.04);
    let regained = 1.0 + f0 * (1.0 / bounce.x - 1.0);

    let light = host_lighting.light_direction;
    let lit = saturate(dot(normal, light));
    let halfway = (light + view) / max(length(light + view), 1e-6);
    // The sun has no size, so a perfect mirror would never show it.
    let alpha = max(roughness * roughness, 0.002);
    let alpha2 = alpha * alpha;
    let tilt = cross(normal, halfway);
    let peak = alpha / mix(alpha2, 1.0, dot(tilt, tilt));
    let masking = facing * sqrt(mix(lit * lit, 1.0, alpha2)) + lit * sqrt(mix(facing * facing, 1.0, alpha2));
    let grazing = saturate(1.0 - dot(view, halfway));
    let fresnel = mix(f0, vec4f(1.0), grazing * grazing * grazing * grazing * grazing);
    // The BRDF times pi, which the light's colour has been divided by.
    let glint = fresnel * regained * (peak * peak * 0.5 / masking);
    let sun = mix(base_color * (1.0 - fresnel.a) + glint.a, glint.rgb, metallic) * lit;

    let gloss = mix(vec4f(bounce.y), vec4f(bounce.x), f0) * regained;
    // A rough surface reflects from nearer its normal than a mirror does.
    let mirrored = host_reflection(mix(reflect(-view, normal), normal, alpha2), roughness);
    let matt = base_color * host_ambient(normal) * ((1.0 - gloss.a) * (1.0 - metallic));
    return mat2x3f(sun * host_lighting.light_color, matt + mirrored * mix(gloss.aaa, gloss.rgb, metallic));
}

// Light as the screen shows it: exposed, then through the Khronos PBR Neutral curve if that is on.
fn host_tone_map(light: vec3f) -> vec3f {
    let exposed = clamp(light * host_lighting.exposure, vec3f(0.0), vec3f(60000.0));
    let least = min(min(exposed.r, exposed.g), min(exposed.b, 0.08));
    let lowered = exposed - least * (1.0 - least / 0.16);
    // Below 0.76 the rest changes nothing.
    let peak = max(max(lowered.r, lowered.g), max(lowered.b, 0.76));
    let new_peak = 1.0 - 0.0576 / (peak - 0.52);
    let mapped = mix(vec3f(new_peak), lowered * (new_peak / peak), 1.0 / (0.15 * (peak - new_peak) + 1.0));
    return select(exposed, mapped, host_lighting.tone_mapping != 0.0);
}

// A lit surface's final colour.
fn host_shade(
    position: vec3f, normal: vec3f, view: vec3f,
    base_color: vec3f, metallic: f32, roughness: f32, emission: vec3f, occlusion: f32,
) -> vec3f {
    let reflected = host_reflected(normal, view, saturate(base_color), saturate(metallic), saturate(roughness));
    let fog = host_fog(position);
    return mix(host_tone_map(reflected * vec2f(1.0, saturate(occlusion)) + emission), fog.rgb, fog.a);
}
