//! Fresnel
//! 0 where the surface faces the camera, rising to 1 at its outline. With power 5 and a base of
//! 0.04 it is how much a non-metal reflects.
//! @search fresnel effect, rim, edge glow, facing, schlick, layer weight
//! @unity Fresnel Effect -- Unity's power starts at 1
//! @in power default=3 range=0..10 -- Higher makes the rim thinner.
//! @in base range=0..1 -- The value head-on.
//! @in normal default=surface.normal
//! @in view default=surface.view -- Toward the camera, in the normal's space.
//! @example view=3,4,0 power=2 -> 0.16
//! @example view=3,4,0 power=5 base=0.04 -> 0.0498304
//! @example view=-1,0,0 -> 1
//! @example view=1,0,0 power=0.1 -> 0
//! @example view=1,0,0 power=0 -> 1

fn fresnel(power: f32, base: f32, normal: vec3f, view: vec3f) -> f32 {
    return mix(base, 1.0, light_falloff(1.0 - unit_cosine(normal, view), power));
}
