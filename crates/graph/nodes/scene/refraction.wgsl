//! Refraction
//! The opaque scene as it is seen through glass or water. What stands in front of the surface is
//! not drawn into it.
//! @search distortion, heat haze, glass, water, screen offset
//! @in normal default=surface.normal -- In world space: put a normal map through Transform to World.
//! @in ior default=1.33 range=1..2.5 -- The index of refraction: 1.33 for water, 1.5 for glass.
//! @in thickness default=0.2 range=0..2 -- How far the bent ray goes. It stops short at the scene.
//! @out screen_uv -- Where the colour was read.
//! @example ior=1.5 thickness=2 -> screen_uv=0.3917895,0.637931
//! @example ior=1.5 thickness=50 normal=0,1,0 -> screen_uv=0.4222524,0.6243961
//! @example ior=1 -> screen_uv=0.4137931,0.637931
//! @example ior=0 -> screen_uv=0.4137931,0.637931
//! @example ior=10 thickness=4 normal=0,0.3,1 -> screen_uv=0.4137931,0.637931

struct Refraction {
    color: vec3f,
    screen_uv: vec2f,
}

fn refraction(normal: vec3f, ior: f32, thickness: f32) -> Refraction {
    let ray = refract(-surface.view, unit_or_z(normal), 1.0 / max(ior, 1.0));
    let reach = min(thickness, max(host.scene_depth(surface.screen_uv) - surface.depth, 0.0));
    let end = (host.view_from_world * vec4f(surface.position + ray * reach, 1.0)).xyz;
    let bent = screen_from_view(end, host.clip_from_view).xy;
    let screen_uv = select(surface.screen_uv, bent, host.scene_depth(bent) >= surface.depth);
    return Refraction(host.scene_color(screen_uv), screen_uv);
}
