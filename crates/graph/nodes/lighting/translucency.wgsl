//! Translucency
//! The glow of a light seen through something thin, such as a leaf, an ear or wax.
//! @search subsurface, sss, backlight, transmission, foliage
//! @in power default=4 range=1..16 -- Higher makes the glow tighter.
//! @in bend default=0.3 range=0..1 -- How much the surface's shape scatters it.
//! @in normal default=surface.normal
//! @in light default=host.light_direction -- Toward the light, in the normal's space.
//! @in view default=surface.view -- Toward the camera.
//! @out out bounds=0..1.001
//! @example light=0,-1,0 view=0,1,0 bend=0.75 power=2 -> 0.64
//! @example light=0,1,0 view=0,1,0 -> 0

// Barré-Brisebois and Bouchard's approximation.
fn translucency(power: f32, bend: f32, normal: vec3f, light: vec3f, view: vec3f) -> f32 {
    return light_falloff(-unit_cosine(view, unit_or_z(light) + unit_or_z(normal) * bend), power);
}
