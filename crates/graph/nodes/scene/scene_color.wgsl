//! Scene Color
//! The colour of the opaque scene at a place on the screen, for a transparent material to tint or
//! distort.
//! @search scene colour, screen texture, grab pass, background, opaque texture
//! @unity Scene Color
//! @in screen_uv default=surface.screen_uv
//! @example screen_uv=0.25,0.75 -> 0.25,0.75,0.5
//! @example screen_uv=2,-1 -> 0.75,0.25,0.5

fn scene_color(screen_uv: vec2f) -> vec3f {
    return host.scene_color(screen_uv);
}
