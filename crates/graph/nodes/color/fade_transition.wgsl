//! Fade Transition
//! Goes from 0 to 1 as Fade does, but sooner where a pattern is high.
//! @search dissolve, wipe, reveal, erode
//! @unity Fade Transition
//! @in pattern default=mesh.uv0 range=0..1 -- Noise or a ramp, within 0..1.
//! @in fade default=0.5 range=0..1
//! @in contrast default=1 range=0..20 -- 0 fades evenly, and more gives a harder edge.
//! @out out bounds=0..1
//! @example pattern=0.6 fade=0.5 contrast=3 -> 0.8
//! @example pattern=1 fade=0 contrast=3 -> 0
//! @example pattern=0 fade=1 contrast=3 -> 1

fn fade_transition(pattern: f32, fade: f32, contrast: f32) -> f32 {
    return saturate(fade + contrast * (fade + pattern - 1.0));
}
