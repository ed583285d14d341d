//! Reflection
//! The environment as the surface mirrors it.
//! @search reflection probe, environment, ibl, chrome, specular
//! @unity Reflection Probe -- the vectors are in world space, and roughness is about LOD / 6
//! @in roughness default=0.1 range=0..1
//! @in normal default=surface.normal -- In world space.
//! @in view default=surface.view -- Toward the camera.
//! @example roughness=0 -> 1,0,1
//! @example roughness=3 view=0.8,0,0.6 normal=0,0,2 -> 0,0.5,0.5

fn reflection(roughness: f32, normal: vec3f, view: vec3f) -> vec3f {
    return host.reflection(unit_or_z(reflect(-view, unit_or_z(normal))), saturate(roughness));
}
