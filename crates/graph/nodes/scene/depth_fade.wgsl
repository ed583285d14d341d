//! Depth Fade
//! Marks where a transparent surface nears the opaque scene behind it: for soft particles, foam and
//! the rim of a shield.
//! @search soft particles, intersection, proximity fade, shoreline, contact
//! @in distance default=0.25 range=0..2 -- The gap over which it fades.
//! @out fade bounds=0..1 -- 0 where they touch, rising to 1.
//! @out edge bounds=0..1 -- 1 where they touch, falling to 0.
//! @example distance=11 -> fade=0.4 edge=0.6
//! @example distance=0 -> fade=1 edge=0

struct DepthFade {
    fade: f32,
    edge: f32,
}

//! @inline
fn depth_fade(distance: f32) -> DepthFade {
    let fade: f32 = saturate((host.scene_depth(surface.screen_uv) - surface.depth) / max(distance, 1e-6));
    return DepthFade(fade, 1.0 - fade);
}
