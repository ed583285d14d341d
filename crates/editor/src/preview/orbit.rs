//! Moves the preview's camera with the pointer.

use eframe::egui::{PointerButton, Response};
use glam::{Quat, Vec3};
use shadeloom_render::Camera;
use std::f32::consts::FRAC_PI_2;

const RADIANS_PER_POINT: f32 = 0.009;
/// Just short of the poles, where up would flip.
const STEEPEST: f32 = FRAC_PI_2 - 0.001;

/// The camera after this frame's orbiting, panning and zooming, if there was any.
pub(crate) fn steer(camera: Camera, response: &Response) -> Option<Camera> {
    let (shift, zoom) = response.ctx.input(|input| {
        (input.modifiers.shift, input.zoom_delta() * (input.smooth_scroll_delta().y / 400.0).exp())
    });
    let zoom = if response.hovered() { zoom } else { 1.0 };
    let drag = response.drag_delta();
    if drag.length() == 0.0 && zoom == 1.0 {
        return None;
    }

    let offset = camera.position - camera.target;
    let distance = (offset.length() / zoom).clamp(1e-4, 1e7);
    let mut yaw = offset.x.atan2(offset.z);
    let mut pitch = offset.y.atan2(offset.x.hypot(offset.z));
    let is_orbiting = response.dragged_by(PointerButton::Primary) && !shift;
    if is_orbiting {
        yaw -= drag.x * RADIANS_PER_POINT;
        pitch += drag.y * RADIANS_PER_POINT;
    }
    let turn =
        Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch.clamp(-STEEPEST, STEEPEST));
    let mut target = camera.target;
    if !is_orbiting {
        // A 45 degree lens sees this much at the target, so the mesh follows the pointer.
        let per_point = 0.83 * distance / response.rect.height();
        target += turn * Vec3::new(-drag.x, drag.y, 0.0) * per_point;
    }
    Some(Camera { position: target + turn * Vec3::Z * distance, target, ..camera })
}
