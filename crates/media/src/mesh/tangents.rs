//! Tangents by Morten Mikkelsen's MikkTSpace, which is what normal maps are baked against.

use super::Mesh;
use bevy_mikktspace::{Geometry, TangentSpace};
use glam::{Vec3, Vec4};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// A tangent for each corner of each triangle, where the UVs give one.
struct Corners<'a> {
    mesh: &'a Mesh,
    tangents: Vec<[Option<Vec4>; 3]>,
}

impl Corners<'_> {
    fn vertex(&self, triangle: usize, corner: usize) -> usize {
        self.mesh.triangles[triangle][corner] as usize
    }
}

impl Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.mesh.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, triangle: usize, corner: usize) -> [f32; 3] {
        self.mesh.positions[self.vertex(triangle, corner)].into()
    }

    fn normal(&self, triangle: usize, corner: usize) -> [f32; 3] {
        self.mesh.normals[self.vertex(triangle, corner)].into()
    }

    fn tex_coord(&self, triangle: usize, corner: usize) -> [f32; 2] {
        let uv = self.mesh.uvs[0][self.vertex(triangle, corner)];
        // MikkTSpace's bitangent follows v, and ours points up the image.
        if uv.is_finite() { [uv.x, -uv.y] } else { [0.0; 2] }
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, triangle: usize, corner: usize) {
        // Where the UVs have no area, the answer is +X whatever the normal.
        let normal = Vec3::from(self.normal(triangle, corner));
        let is_sound = |tangent: &Vec4| {
            tangent.truncate().is_normalized() && tangent.truncate().dot(normal).abs() < 0.01
        };
        self.tangents[triangle][corner] =
            space.map(|space| Vec4::from(space.tangent_encoded())).filter(is_sound);
    }
}

/// A tangent for a point with no UVs to follow: level, and to the right as seen from outside.
fn level_tangent(normal: Vec3) -> Vec4 {
    Vec3::Y.cross(normal).normalize_or(Vec3::X).extend(1.0)
}

impl Mesh {
    /// The mesh with a tangent at every vertex. Those that it has are kept, and the rest follow the
    /// first UV set. A vertex whose triangles disagree, as where UVs are mirrored, is split, and
    /// its copies come after all the other vertices.
    pub fn with_tangents(&self) -> Cow<'_, Self> {
        if !self.tangents.is_empty() && !self.tangents.contains(&Vec4::ZERO) {
            return Cow::Borrowed(self);
        }
        let mut corners = Corners { mesh: self, tangents: vec![[None; 3]; self.triangles.len()] };
        if !self.uvs[0].is_empty() {
            // Any corner that it leaves out gets a level tangent.
            let _ = bevy_mikktspace::generate_tangents(&mut corners);
        }

        let mut mesh = self.clone();
        mesh.tangents.resize(self.positions.len(), Vec4::ZERO);
        let mut copies = FxHashMap::default();
        for (triangle, tangents) in corners.tangents.into_iter().enumerate() {
            for (corner, tangent) in tangents.into_iter().enumerate() {
                let vertex = self.triangles[triangle][corner] as usize;
                let is_given = self.tangents.get(vertex).is_some_and(|&own| own != Vec4::ZERO);
                let Some(tangent) = tangent.filter(|_| !is_given) else { continue };
                if mesh.tangents[vertex] == Vec4::ZERO {
                    mesh.tangents[vertex] = tangent;
                } else if mesh.tangents[vertex] != tangent {
                    mesh.triangles[triangle][corner] = *copies
                        .entry((vertex, tangent.to_array().map(f32::to_bits)))
                        .or_insert_with(|| mesh.copy_vertex(vertex, tangent));
                }
            }
        }
        for (tangent, &normal) in mesh.tangents.iter_mut().zip(&mesh.normals) {
            if *tangent == Vec4::ZERO {
                *tangent = level_tangent(normal);
            }
        }
        Cow::Owned(mesh)
    }

    fn copy_vertex(&mut self, vertex: usize, tangent: Vec4) -> u32 {
        fn repeat<T: Copy>(values: &mut Vec<T>, vertex: usize) {
            values.extend(values.get(vertex).copied());
        }
        repeat(&mut self.positions, vertex);
        repeat(&mut self.normals, vertex);
        repeat(&mut self.colors, vertex);
        self.uvs.iter_mut().for_each(|uvs| repeat(uvs, vertex));
        self.tangents.push(tangent);
        self.tangents.len() as u32 - 1
    }
}
