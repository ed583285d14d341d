//! Diffuse Light
//! How brightly a light falls on a matt surface, from 0 to 1.
//! @search lambert, n dot l, half lambert, wrap lighting, shading
//! @in wrap range=0..1 -- How far the light reaches round the back, as on skin or cloud.
//! @in normal default=surface.normal
//! @in light default=host.light_direction -- Toward the light, in the normal's space.
//! @out out bounds=0..1
//! @example -> 0.48
//! @example normal=0,-2,0 -> 0
//! @example normal=0,-2,0 wrap=1 -> 0.18
//! @example wrap=-1 -> 0.48

fn diffuse_light(wrap: f32, normal: vec3f, light: vec3f) -> f32 {
    let reach = max(wrap, 0.0);
    return saturate((unit_cosine(normal, light) + reach) / (1.0 + reach));
}
