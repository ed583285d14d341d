//! Toon Light
//! Diffuse light in flat bands, from 0 in shadow to 1. Link it to a Gradient to colour them.
//! @search cel shading, bands, cartoon, anime, ramp
//! @in bands default=3 range=2..8 whole -- How many shades there are, counting the shadow.
//! @in softness default=0.05 range=0..1 -- The share of each band that blends into the next.
//! @in normal default=surface.normal
//! @in light default=host.light_direction -- Toward the light, in the normal's space.
//! @out out bounds=0..1
//! @example -> 0.5
//! @example normal=0,1,0 -> 1
//! @example normal=0,-1,0 -> 0
//! @example light=0.28,0.96,0 bands=5 softness=0.48 -> 0.2890625
//! @example bands=0 softness=0 -> 1

fn toon_light(bands: f32, softness: f32, normal: vec3f, light: vec3f) -> f32 {
    let edges = max(round(bands), 2.0) - 1.0;
    let level = unit_cosine(normal, light) * edges;
    let rise = smoothstep(0.0, 1.0, fract(level) / clamp(softness, 1e-6, 1.0));
    return saturate((floor(level) + rise) / edges);
}
