//! Camera Fade
//! Goes from 0 to 1 as a point gets farther from the camera. With Start beyond End, it fades out
//! instead.
//! @search distance fade, camera depth fade, near fade, lod blend
//! @in position default=surface.position -- In world space.
//! @in start default=1 range=0..20 -- The distance at which it is 0.
//! @in end default=3 range=0..20 -- The distance at which it is 1.
//! @out fade bounds=0..1
//! @out distance bounds=0..inf -- In a straight line to the camera.
//! @example position=1,2,3 start=10 end=22 -> fade=0.25 distance=13
//! @example position=1,2,3 start=22 end=10 -> fade=0.75
//! @example position=5,11,0 start=2 end=2 -> fade=1

struct CameraFade {
    fade: f32,
    distance: f32,
}

fn camera_fade(position: vec3f, start: f32, end: f32) -> CameraFade {
    let away = distance(position, host.camera_position);
    return CameraFade(ramp_between(start, end, away), away);
}
