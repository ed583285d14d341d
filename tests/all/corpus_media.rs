//! Public meshes and images, as their authors saved them.

use crate::images::showing_texture;
use crate::support::*;
use image::{DynamicImage, ImageDecoder, ImageReader};
use shadeloom_graph::{MeshSource, store::Bundle};
use shadeloom_media::{image as images, mesh as meshes};
use std::path::{Path, PathBuf};

fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let within = |path: PathBuf| {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match path.is_dir() {
            true => files(&path, extensions),
            false => Vec::from_iter(extensions.contains(&&*extension).then_some(path)),
        }
    };
    folder.read_dir().unwrap().flat_map(|entry| within(entry.unwrap().path())).collect()
}

#[test]
fn every_mesh_loads_with_its_normals_in_front() {
    let Some(folder) = corpus("meshes") else { return };
    let all = files(&folder, meshes::EXTENSIONS);
    assert!(!all.is_empty());
    for path in all {
        let source = MeshSource::File((&path).into());
        let mesh = shadeloom_render::load_mesh(Some(&source), Bundle::EMPTY).unwrap();
        let mesh = mesh.with_tangents();
        assert!(mesh.tangents.iter().all(|one| one.truncate().is_normalized()), "{path:?}");
        let is_reversed = |triangle: &&[u32; 3]| {
            let normals = triangle.map(|at| mesh.normals[at as usize]);
            normals.iter().sum::<glam::Vec3>().dot(mesh.face_normal(**triangle)) < 0.0
        };
        assert_eq!(mesh.triangles.iter().filter(is_reversed).count(), 0, "{path:?}");
    }
}

#[test]
fn every_image_is_drawn_as_its_file_has_it() {
    let Some(folder) = corpus("images") else { return };
    let all = files(&folder, images::EXTENSIONS);
    assert!(!all.is_empty());
    let scratch = folder_with(&showing_texture("linear", 1.0));
    for path in all {
        let mut decoder = ImageReader::open(&path).unwrap().into_decoder().unwrap();
        let orientation = decoder.orientation().unwrap();
        let mut expected = DynamicImage::from_decoder(decoder).unwrap();
        expected.apply_orientation(orientation);
        std::fs::copy(&path, scratch.path().join("t")).unwrap();
        let size = format!("{}x{}", expected.width(), expected.height());
        let arguments = format!("g.loom.json --set t=t --size {size} --bake read.rgba");
        let (drawn, expected) = (render(scratch.path(), &arguments), expected.into_rgba8());
        assert!(drawn.iter().zip(expected.iter()).all(|(a, b)| a.abs_diff(*b) <= 1), "{path:?}");
        std::fs::remove_file(scratch.path().join("t")).unwrap();
    }
}
