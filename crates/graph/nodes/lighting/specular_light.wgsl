//! Specular Light
//! A light's highlight, to multiply by the light's colour. GGX is physical, and can be far above 1;
//! Blinn-Phong peaks at 1, which suits stylised shading.
//! @search highlight, gloss, shine, ggx, blinn phong, brdf
//! @setting model ggx | blinn_phong
//! @in roughness default=0.35 range=0..1
//! @in reflectance default=0.04 range=0..1 -- For GGX: the share reflected head-on.
//! @in normal default=surface.normal
//! @in light default=host.light_direction -- Toward the light, in the normal's space.
//! @in view default=surface.view -- Toward the camera.
//! @out out bounds=0..inf
//! @example normal=0,1,0 roughness=0.7 reflectance=0.5 -> 0.1698117
//! @example light=1,0,0 view=1,0,0 roughness=0.5 -> 0.16
//! @example light=-1,0,0 view=1,0,0 roughness=0 -> 0
//! @example normal=0,1,0 roughness=0.6 model=blinn_phong -> 0.1616305
//! @example light=1,0,0 view=1,0,0 roughness=0 model=blinn_phong -> 1
//! @example light=-0.6,0.8,0 view=0.8,-0.6,0 model=blinn_phong -> 0

// The square of the microfacets' slope. A perfect mirror's highlight would have no size.
fn squared_slope(roughness: f32) -> f32 {
    let bounded = clamp(roughness, 0.05, 1.0);
    return bounded * bounded * bounded * bounded;
}

// Trowbridge and Reitz's facets, with Smith's height-correlated masking and Schlick's Fresnel term.
//! @when model == ggx
fn specular_light(roughness: f32, reflectance: f32, normal: vec3f, light: vec3f, view: vec3f) -> f32 {
    let slope = squared_slope(roughness);
    let halfway = unit_or_z(unit_or_z(light) + unit_or_z(view));
    let facing = saturate(vec2f(unit_cosine(normal, light), unit_cosine(normal, view)));
    let spread = mix(vec2f(slope), vec2f(1.0), facing * facing);
    let masking = 0.5 / max(dot(facing.yx, sqrt(spread)), 1e-6);
    // The cross product keeps its digits near the peak, where 1 minus a squared cosine would not.
    let tilt = cross(unit_or_z(normal), halfway);
    let peak = mix(slope, 1.0, dot(tilt, tilt));
    let reflected = mix(saturate(reflectance), 1.0, light_falloff(1.0 - unit_cosine(view, halfway), 5.0));
    return slope / max(peak * peak, 1e-12) * masking * reflected * facing.x;
}

//! @when model == blinn_phong
fn specular_light(roughness: f32, reflectance: f32, normal: vec3f, light: vec3f, view: vec3f) -> f32 {
    let aligned = unit_cosine(normal, unit_or_z(light) + unit_or_z(view));
    // It fades as the light sets, where it would otherwise end in a hard line.
    let lit = saturate(4.0 * unit_cosine(normal, light));
    return light_falloff(aligned, 2.0 / squared_slope(roughness) - 2.0) * lit;
}
