//! Cameras. Depth is reversed, 1 near and 0 far, which keeps it precise at any scale.

use crate::Crowd;
use glam::camera::rh::{proj::directx, view::look_at_mat4};
use glam::{Mat4, Vec2, Vec3, vec3};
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
    /// From the world to clip space.
    pub clip_from_world: Mat4,
    /// The camera's position in the world.
    pub position: Vec3,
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

    /// The view for a picture `aspect` times as wide as high.
    pub fn view(&self, aspect: f32) -> View {
        let offset = self.position - self.target;
        // Straight above or below, take the limit of approaching from +Z.
        let up = if offset.x.hypot(offset.z) <= offset.y.abs() * 1e-9 {
            Vec3::NEG_Z * offset.y.signum()
        } else {
            Vec3::Y
        };
        let projection = match self.lens {
            Lens::Perspective(fov) => {
                directx::perspective_infinite_reverse(fov, aspect, offset.length() * 1e-5)
            }
            Lens::Orthographic(height) => {
                let (x, y, depth) =
                    (height * aspect / 2.0, height / 2.0, (offset.length() + height) * 50.0);
                directx::orthographic(-x, x, -y, y, depth, 0.0)
            }
        };
        View {
            clip_from_world: projection * look_at_mat4(self.position, self.target, up),
            position: self.position,
        }
    }
}

impl View {
    /// The view that the unit quad fills exactly, wherever `world_from_object` puts it. Only
    /// nodes that read the camera notice `position`.
    pub fn flat(world_from_object: Mat4, position: Vec3) -> Self {
        let clip_from_object = directx::orthographic(-0.5, 0.5, -0.5, 0.5, 1.0, -1.0);
        Self { clip_from_world: clip_from_object * world_from_object.inverse(), position }
    }

    /// The view of the one pixel at `pixel`, counted from the top left of a picture of `size`.
    pub fn of_pixel(self, pixel: Vec2, size: Vec2) -> Self {
        let center = ((pixel.floor() + 0.5) / size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let zoom = Mat4::from_scale(size.extend(1.0)) * Mat4::from_translation(-center.extend(0.0));
        Self { clip_from_world: zoom * self.clip_from_world, ..self }
    }
}
