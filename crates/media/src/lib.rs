//! Meshes and images in memory: generated, or decoded from bytes. Nothing here touches a GPU or a
//! file.

pub mod image;
pub mod mesh;

pub use image::Image;
pub use mesh::Mesh;
