//! Tangents by Morten Mikkelsen's MikkTSpace, which is what normal maps are baked against.

use super::Mesh;
use bevy_mikktspace::{Geometry, TangentSpace};
use glam::{Vec3, Vec4};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// About how many vertices a slab has.
const SLAB_VERTICES: usize = 1 << 14;

/// Some of a mesh's triangles, with a tangent for each corner where the UVs give one.
struct Corners<'a> {
    mesh: &'a Mesh,
    triangles: Vec<u32>,
    tangents: Vec<[Option<Vec4>; 3]>,
}

impl<'a> Corners<'a> {
    fn new(mesh: &'a Mesh, triangles: Vec<u32>) -> Self {
        let mut corners = Self { mesh, tangents: vec![[None; 3]; triangles.len()], triangles };
        // Any corner that it leaves out gets a level tangent.
        let _ = bevy_mikktspace::generate_tangents(&mut corners);
        corners
    }

    fn vertex(&self, triangle: usize, corner: usize) -> usize {
        self.mesh.triangles[self.triangles[triangle] as usize][corner] as usize
    }
}

impl Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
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
        let corners = if self.uvs[0].is_empty() { Vec::new() } else { self.corner_tangents() };

        let mut mesh = self.clone();
        mesh.tangents.resize(self.positions.len(), Vec4::ZERO);
        let mut copies = FxHashMap::default();
        for (triangle, tangents) in corners.into_iter().enumerate() {
            for (corner, tangent) in tangents.into_iter().enumerate() {
                let vertex = self.triangles[triangle][corner] as usize;
                let is_given = self.tangents.get(vertex).is_some_and(|&own| own != Vec4::ZERO);
                let Some(tangent) = tangent.filter(|_| !is_given) else { continue };
                if mesh.tangents[vertex] == Vec4::ZERO {
                    mesh.tangents[vertex] = tangent;
                } else if mesh.tangents[vertex] != tangent {
                    mesh.triangles[triangle][corner] = *copies
                        .entry((vertex, tangent.to_array().map(f32::to_bits)))
                        .or_insert_with(|| {
                            let copy = mesh.copy_vertex(vertex);
                            mesh.tangents[copy] = tangent;
                            copy as u32
                        });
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

    /// A corner's tangent depends only on the triangles that meet at its position. So the mesh is
    /// cut into slabs, each with all the triangles that touch it, and they are worked on at once.
    fn corner_tangents(&self) -> Vec<[Option<Vec4>; 3]> {
        let (slab_count, slab_of) = self.slabs();
        let mut slabs = vec![Vec::new(); slab_count];
        for (triangle, vertices) in (0..).zip(&self.triangles) {
            for slab in vertices.map(|vertex| slab_of[vertex as usize]) {
                if slabs[slab].last() != Some(&triangle) {
                    slabs[slab].push(triangle);
                }
            }
        }
        let solved: Vec<_> = slabs.into_par_iter().map(|slab| Corners::new(self, slab)).collect();

        let mut tangents = vec![[None; 3]; self.triangles.len()];
        for (slab, corners) in solved.into_iter().enumerate() {
            for (place, &triangle) in corners.triangles.iter().enumerate() {
                for corner in (0..3).filter(|&at| slab_of[corners.vertex(place, at)] == slab) {
                    tangents[triangle as usize][corner] = corners.tangents[place][corner];
                }
            }
        }
        tangents
    }

    /// How many slabs lie across the mesh's longest axis, and each vertex's.
    fn slabs(&self) -> (usize, Vec<usize>) {
        const SAMPLE_STEP: usize = 61;
        let [low, high] = self.bounds();
        let axis = (high - low).max_position();
        let places = || self.positions.iter().map(|position| position[axis]);
        let mut sample: Vec<f32> = places().step_by(SAMPLE_STEP).collect();
        sample.sort_unstable_by(f32::total_cmp);
        let cuts: Vec<_> =
            sample.into_iter().step_by(SLAB_VERTICES / SAMPLE_STEP).skip(1).collect();
        (cuts.len() + 1, places().map(|place| cuts.partition_point(|&cut| cut < place)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mesh::Builtin;

    #[test]
    fn slabs_give_the_tangents_of_the_whole() {
        for name in ["torus:segments=300", "cube:segments=80"] {
            let mut mesh = name.parse::<Builtin>().unwrap().generate();
            // Mirrored and bent, so that neighbouring triangles disagree.
            for uv in &mut mesh.uvs[0] {
                uv.x = (uv.x * 40.0).sin() + 0.1 * (uv.y * 90.0).sin();
            }
            assert!(mesh.slabs().0 >= 3);
            let whole = Corners::new(&mesh, (0..mesh.triangles.len() as u32).collect());
            let pairs = mesh.corner_tangents().into_iter().zip(whole.tangents);
            assert_eq!(pairs.filter(|(cut, whole)| cut != whole).count(), 0, "{name}");
        }
    }
}
