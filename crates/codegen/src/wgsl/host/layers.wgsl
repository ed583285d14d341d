// The share of even light that a white sheen reflects: a fit to the integral, good to about 0.01.
// Where a smooth sheen is seen edge on, it is over 1.
fn host_sheen_albedo(facing: f32, roughness: f32) -> f32 {
    let t = facing / (facing + roughness);
    let root = sqrt(roughness);
    let terms = vec4f(1.0, root, roughness, roughness * root) * mat4x4f(
        3.6072, -10.047, 12.2513, -4.8135,
        -1.318, -1.2751, 5.424, -4.7687,
        -5.663, 28.182, -43.1502, 24.4044,
        2.1683, -13.1632, 20.774, -14.3985,
    );
    let sum = max(terms.x + t * (terms.y + t * (terms.z + t * terms.w)), 0.0);
    return sum * sum;
}

// How much fibres hide each other, by the curve that Alejandro Conty and Christopher Kulla fitted.
fn host_sheen_hidden(cosine: f32, alpha: f32) -> f32 {
    let sleek = (1.0 - alpha) * (1.0 - alpha);
    let k = mix(vec4f(21.5473, 3.82987, 0.19823, -1.9776), vec4f(25.3245, 3.32435, 0.16801, -1.27393), sleek);
    let x = vec2f(max(min(cosine, 1.0 - cosine), 1e-6), 0.5);
    let curve = k.x / (1.0 + k.y * pow(x, k.zz)) + k.w * x + mix(-4.32054, -4.85967, sleek);
    return exp(select(2.0 * curve.y - curve.x, curve.x, cosine < 0.5));
}

// What a white sheen reflects: in x of the light from one direction, as a share of what a white
// matt surface facing it would, and in y of even light. It never gives more than it gets.
fn host_sheen(normal: vec3f, view: vec3f, light: vec3f, sheen_roughness: f32) -> vec2f {
    let roughness = clamp(sheen_roughness, 0.1, 1.0);
    let alpha = roughness * roughness;
    let facing = clamp(dot(normal, view), 0.02, 1.0);
    let lit = saturate(dot(normal, light));
    let tilt = cross(normal, (light + view) / max(length(light + view), 1e-6));
    let fibres = (1.0 + 0.5 / alpha) * pow(clamp(dot(tilt, tilt), 1e-12, 1.0), 0.5 / alpha);
    let hidden = host_sheen_hidden(facing, alpha) + host_sheen_hidden(lit, alpha);
    let lobe = select(0.0, fibres / (4.0 * facing * (1.0 + hidden)), lit > 0.0);
    let albedo = host_sheen_albedo(facing, roughness);
    return vec2f(lobe, albedo) / max(albedo, 1.0);
}

// The share of a surface's light that comes from its clear coat, whose index of refraction is 1.5.
fn host_coat_share(coat: f32, normal: vec3f, view: vec3f) -> f32 {
    let grazing = 1.0 - saturate(dot(normal, view));
    return saturate(coat) * mix(0.04, 1.0, grazing * grazing * grazing * grazing * grazing);
}
