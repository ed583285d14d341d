//! The host's side: a camera, one object and a simple light.

use crate::manifest::{Numbers, Preview};
use crate::{Options, texture::Texels};
use glam::camera::rh::{proj::directx, view::look_at_mat4};
use glam::{EulerRot, Mat4, Quat, Vec3, vec3};
use std::collections::HashMap;

/// Numbers for buffers, by the name of the member that they go in.
pub type Values = HashMap<String, Vec<f32>>;

/// All that the scene's buffers can ask for, around a mesh with this box.
pub fn values(options: &Options, preview: &Preview, [low, high]: [Vec3; 2]) -> Values {
    let [x, y, z] = options.rotate.unwrap_or_default().map(f32::to_radians);
    let world_from_object = Mat4::from_rotation_translation(
        Quat::from_euler(EulerRot::ZYX, z, y, x),
        options.translate.unwrap_or_default().into(),
    );

    let outside = || vec3(0.7, 0.5, 1.3) * 2.0 * low.abs().max(high.abs()).length();
    let camera = options.camera.or(preview.camera).map_or_else(outside, Vec3::from);
    let up =
        if camera.x == 0.0 && camera.z == 0.0 { Vec3::NEG_Z * camera.y.signum() } else { Vec3::Y };
    let view_from_world = look_at_mat4(camera, Vec3::ZERO, up);
    let [width, height] = options.size.map(|side| side as f32);
    let (near, far) = (camera.length() * 1e-5, camera.length() * 100.0);
    // Depth is reversed: 1 near and 0 far.
    let clip_from_view = match options.ortho.map(|seen| (seen / 2.0 * width / height, seen / 2.0)) {
        Some((x, y)) => directx::orthographic(-x, x, -y, y, far, near),
        None => directx::perspective_infinite_reverse(45f32.to_radians(), width / height, near),
    };

    let matrix = |matrix: Mat4| matrix.to_cols_array().to_vec();
    let own = [
        ("clip_from_world", matrix(clip_from_view * view_from_world)),
        ("camera_position", camera.to_array().into()),
        ("time", vec![options.time]),
        ("world_from_object", matrix(world_from_object)),
        ("object_from_world", matrix(world_from_object.inverse())),
        ("view_from_world", matrix(view_from_world)),
        ("world_from_view", matrix(view_from_world.inverse())),
        ("clip_from_view", matrix(clip_from_view)),
        ("view_from_clip", matrix(clip_from_view.inverse())),
        ("camera_range", vec![near, far]),
        ("screen_size", vec![width, height]),
        ("delta_time", vec![1.0 / 60.0]),
        ("bounds_min", low.to_array().into()),
        ("bounds_max", high.to_array().into()),
    ];
    // The sun, the fog and the exposure are the preview's. A game would have its own.
    let light = preview.lighting.iter().map(|(name, numbers)| match numbers {
        Numbers::One(number) => (name.as_str(), vec![*number]),
        Numbers::Many(numbers) => (name.as_str(), numbers.clone()),
    });
    own.into_iter().chain(light).map(|(name, numbers)| (name.into(), numbers)).collect()
}

/// A pale sky over dark ground. It is so smooth that plain mip levels will do for rough surfaces;
/// a photograph's should be blurred with GGX.
pub fn environment() -> Texels {
    let (ground, sky) = (vec3(0.12, 0.11, 0.1), vec3(0.8, 0.87, 1.0));
    Texels::cube(32, |toward| ground.lerp(sky, (toward.y + 0.4).clamp(0.0, 1.0)).extend(1.0))
}
