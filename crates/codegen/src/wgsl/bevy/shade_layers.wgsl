    pbr.material.clearcoat = saturate(coat);
    pbr.material.clearcoat_perceptual_roughness = saturate(coat_roughness);
    pbr.clearcoat_N = coat_normal;
    // The sheen dims what is under it, and then lies under the coat as emission does.
    let tint = saturate(sheen_color);
    let albedo = host_sheen(normal, view, normal, sheen_roughness).y;
    let passed = 1.0 - max(tint.r, max(tint.g, tint.b)) * albedo;
    pbr.material.base_color *= vec4f(vec3f(passed), 1.0);
    pbr.material.reflectance *= sqrt(passed);
    if any(tint > vec3f(0.0)) {
        let around = host_environment(normal, 1.0)[0] * pbr.diffuse_occlusion * albedo;
        pbr.material.emissive += vec4f(tint * (host_sheen_light(pbr, sheen_roughness) + around), 0.0);
    }
