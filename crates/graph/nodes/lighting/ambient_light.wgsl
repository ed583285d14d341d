//! Ambient Light
//! The colour of a white matt surface that is lit by the environment alone.
//! @search irradiance, sky light, light probe, indirect, gi
//! @unity Ambient -- Sky, Equator and Ground are the light for a normal that points up, sideways and down
//! @unity Baked GI -- the environment's light, as from a probe; there are no lightmaps
//! @in normal default=surface.normal -- In world space.
//! @example -> 0.5,0,0
//! @example normal=0,-2,0 -> 0.5,0,0.5

fn ambient_light(normal: vec3f) -> vec3f {
    return host.ambient(unit_or_z(normal));
}
