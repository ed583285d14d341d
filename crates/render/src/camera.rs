//! Cameras. Depth is reversed, 1 near and 0 far, which keeps it precise at any scale.

use crate::Crowd;
use glam::camera::rh::{proj::directx, view::look_at_mat4};
use glam::{Mat4, Vec2, Vec3, Vec4, vec3, vec4};
use shadeloom_graph::Preview;

/// A camera that looks at a point, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub position: Vec3,
    /// What it looks at.
    pub target: Vec3,
    /// How it projects.
    pub lens: Lens,
}

/// How a camera projects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// With this vertical field of view, in radians.
    Perspective(f32),
    /// With this height in view.
    Orthographic(f32),
}

impl Default for Lens {
    fn default() -> Self {
        Self::Perspective(45f32.to_radians())
    }
}

/// What a shader knows of the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Where triangles are drawn. The other matrices are of the whole screen, even when this is not.
    pub clip_from_world: Mat4,
    /// The camera's position in the world.
    pub position: Vec3,
    /// From the world to the camera, which looks along -Z.
    pub view_from_world: Mat4,
    /// The projection.
    pub clip_from_view: Mat4,
    /// The near and far distances. In perspective, nothing is cut off at the far one.
    pub range: [f32; 2],
    /// The screen's width and height in pixels.
    pub size: [u32; 2],
}

/// The near and far distances of a perspective camera that looks at something `distance` away.
fn range_around(distance: f32) -> [f32; 2] {
    [distance * 1e-5, distance * 100.0]
}

impl Camera {
    /// A graph's own camera, or else one that frames the crowd of a mesh that `sphere` surrounds.
    pub fn for_preview(
        preview: &Preview,
        sphere: (Vec3, f32),
        crowd: Crowd,
        lens: Lens,
        aspect: f32,
    ) -> Self {
        match preview
            .camera
            .map(Vec3::from)
            .filter(|&at| at != Vec3::ZERO && crowd == Crowd::SINGLE)
        {
            Some(position) => Self { position, target: Vec3::ZERO, lens },
            None => Self::framing(crowd.focus(sphere), lens, aspect),
        }
    }

    /// A three-quarter view in which a sphere just fits a picture `aspect` times as wide as high.
    pub fn framing((center, radius): (Vec3, f32), lens: Lens, aspect: f32) -> Self {
        const MARGIN: f32 = 1.08;
        let radius = if radius > 0.0 { radius } else { 1.0 };
        let distance = match lens {
            Lens::Perspective(fov) => {
                radius * MARGIN / ((fov / 2.0).tan() * aspect.min(1.0)).atan().sin()
            }
            Lens::Orthographic(_) => radius * 3.0,
        };
        Self {
            position: center + vec3(0.55, 0.42, 1.0).normalize() * distance,
            target: center,
            lens,
        }
    }

    /// The view for a picture of `size` pixels.
    pub fn view(&self, size: [u32; 2]) -> View {
        let aspect = size[0] as f32 / size[1] as f32;
        let offset = self.position - self.target;
        // Straight above or below, take the limit of approaching from +Z.
        let up = if offset.x.hypot(offset.z) <= offset.y.abs() * 1e-9 {
            Vec3::NEG_Z * offset.y.signum()
        } else {
            Vec3::Y
        };
        let (clip_from_view, range) = match self.lens {
            Lens::Perspective(fov) => {
                let range = range_around(offset.length());
                (directx::perspective_infinite_reverse(fov, aspect, range[0]), range)
            }
            Lens::Orthographic(height) => {
                let (x, y, depth) =
                    (height * aspect / 2.0, height / 2.0, (offset.length() + height) * 50.0);
                (directx::orthographic(-x, x, -y, y, depth, 0.0), [0.0, depth])
            }
        };
        let view_from_world = look_at_mat4(self.position, self.target, up);
        View {
            clip_from_world: clip_from_view * view_from_world,
            position: self.position,
            view_from_world,
            clip_from_view,
            range,
            size,
        }
    }
}

impl View {
    /// The view that the unit quad fills exactly, wherever `world_from_object` puts it. To nodes
    /// that read the camera, the quad is a window seen from `position`.
    pub fn flat(world_from_object: Mat4, position: Vec3, size: [u32; 2]) -> Self {
        let object_from_world = world_from_object.inverse();
        let eye = object_from_world.transform_point3(position);
        // A window cannot be seen through from behind or edge-on.
        let eye = eye.with_z(eye.z.abs().max(eye.length() * 1e-3).max(1e-6));
        let range = range_around(eye.z);
        let clip_from_view = Mat4::from_cols(
            Vec4::X * 2.0 * eye.z,
            Vec4::Y * 2.0 * eye.z,
            vec4(-2.0 * eye.x, -2.0 * eye.y, 0.0, -1.0),
            Vec4::Z * range[0],
        );
        let clip_from_object = directx::orthographic(-0.5, 0.5, -0.5, 0.5, 1.0, -1.0);
        Self {
            clip_from_world: clip_from_object * object_from_world,
            position,
            view_from_world: Mat4::from_translation(-eye) * object_from_world,
            clip_from_view,
            range,
            size,
        }
    }

    /// The view of the one pixel at `screen_uv`.
    pub fn of_pixel(self, screen_uv: Vec2) -> Self {
        let size = Vec2::from(self.size.map(|side| side as f32));
        let center = (((screen_uv * size).floor() + 0.5) / size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let zoom = Mat4::from_scale(size.extend(1.0)) * Mat4::from_translation(-center.extend(0.0));
        Self { clip_from_world: zoom * self.clip_from_world, ..self }
    }
}
