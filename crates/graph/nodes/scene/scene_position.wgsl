//! Scene Position
//! The point of the opaque scene that is seen at a place on the screen, in world space: for decals,
//! caustics and the true depth of water.
//! @search world position from depth, reconstruct position, behind translucency, decal
//! @in screen_uv default=surface.screen_uv
//! @example screen_uv=0.25,0.125 -> -3,6,-6

fn scene_position(screen_uv: vec2f) -> vec3f {
    let seen = view_from_screen(screen_uv, host.scene_depth(screen_uv), host.clip_from_view);
    return (host.world_from_view * vec4f(seen, 1.0)).xyz;
}
