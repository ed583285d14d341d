//! The copies of a mesh that one draw call shows.

use crate::Renderer;
use glam::{EulerRot, Mat4, Quat, Vec3, vec3};

/// The transforms of the instances, on the GPU.
#[derive(Clone, Debug)]
pub struct Objects {
    pub(crate) buffer: wgpu::Buffer,
    pub(crate) count: u32,
}

impl Renderer {
    /// Uploads a transform for each instance. There must be at least one.
    pub fn objects(&self, transforms: &[Mat4]) -> Objects {
        let pairs: Vec<[Mat4; 2]> =
            transforms.iter().map(|&transform| [transform, transform.inverse()]).collect();
        Objects {
            buffer: self.buffer(wgpu::BufferUsages::STORAGE, bytemuck::cast_slice(&pairs)),
            count: transforms.len() as u32,
        }
    }
}

/// A grid of instances on the XZ plane, each leaning its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crowd {
    /// How many stand along X and along Z.
    pub size: [u32; 2],
}

impl Crowd {
    /// One instance, unmoved.
    pub const SINGLE: Self = Self { size: [1, 1] };
    /// The most instances along a side.
    pub const MAX_SIDE: u32 = 1000;
    /// The most triangles in all the instances of a picture.
    pub const MAX_TRIANGLES: u64 = 2_000_000_000;
    /// The distance between neighbours, in radii of the mesh.
    const SPACING: f32 = 2.2;

    /// The transforms for a mesh of that radius.
    pub fn transforms(self, radius: f32) -> Vec<Mat4> {
        if self == Self::SINGLE {
            return vec![Mat4::IDENTITY];
        }
        let [columns, rows] = self.size;
        let mut random = fastrand::Rng::with_seed(0);
        let place = |index: u32| {
            let [a, b] = [(); 2].map(|()| random.f32() - 0.5);
            let cell =
                vec3((index % columns) as f32 + b * 0.5, 0.0, (index / columns) as f32 - a * 0.5);
            let middle = vec3(columns as f32 - 1.0, 0.0, rows as f32 - 1.0) / 2.0;
            let lean = Quat::from_euler(EulerRot::XYZ, a, 0.0, b);
            Mat4::from_rotation_translation(lean, (cell - middle) * radius * Self::SPACING)
        };
        (0..columns * rows).map(place).collect()
    }

    /// A sphere to frame, given one around the mesh: all of a small crowd, or the middle of a large one.
    pub(crate) fn focus(self, (center, radius): (Vec3, f32)) -> (Vec3, f32) {
        let [across, deep] = self.size.map(|count| (count - 1) as f32);
        (center, radius * (1.0 + (across.hypot(deep) / 2.0).min(4.0) * Self::SPACING))
    }
}
