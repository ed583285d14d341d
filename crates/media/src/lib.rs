//! Meshes and images in memory: generated, or decoded from bytes. Nothing here touches a GPU or a
//! file.

pub mod cube;
pub mod encode;
pub mod environment;
pub mod image;
pub mod jpeg;
pub mod mesh;
pub mod pixels;
pub mod skies;
pub mod slices;

pub use environment::Environment;
pub use image::Image;
pub use mesh::Mesh;
pub use slices::Slices;
