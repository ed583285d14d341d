//! Wavefront OBJ. It is read here because the crates for it name no line in their errors, and
//! invent UVs for faces that have none.

use super::{Error, Mesh};
use crate::image::srgb_to_linear;
use glam::{Vec2, Vec3, Vec4, vec2};
use rustc_hash::FxHashMap;
use std::str::SplitAsciiWhitespace;

/// Places in the file's positions, UVs and normals.
type Corner = (usize, Option<usize>, Option<usize>);

#[derive(Default)]
struct Reader {
    positions: Vec<Vec3>,
    colors: Vec<Vec4>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    /// For each position, its first vertex. Most have no other, which spares them the map.
    first_vertices: Vec<Option<u32>>,
    other_vertices: FxHashMap<Corner, u32>,
    corners: Vec<Corner>,
    face: Vec<u32>,
    mesh: Mesh,
}

pub(super) fn decode(bytes: &[u8]) -> Result<Mesh, Error> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut reader = Reader::default();
    let mut continued = String::new();
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        let read = match line.strip_suffix('\\') {
            Some(start) => {
                continued.extend([start, " "]);
                Ok(())
            }
            None if continued.is_empty() => reader.statement(line),
            None => reader.statement(&(std::mem::take(&mut continued) + line)),
        };
        read.map_err(|Error(message)| format!("line {number}: {message}"))?;
    }
    Ok(reader.finish())
}

/// Reads at least `least` numbers, and returns the first seven with their count.
fn numbers(words: SplitAsciiWhitespace, least: usize) -> Result<([f32; 7], usize), Error> {
    let (mut found, mut count) = ([0.0f32; 7], 0);
    for (slot, word) in found.iter_mut().zip(words) {
        *slot = word.parse().map_err(|_| format!("{word:?} is not a number"))?;
        count += 1;
    }
    if count < least { Err(format!("expected {least} numbers").into()) } else { Ok((found, count)) }
}

/// Reads an index that counts from 1, or back from the end if it is negative.
fn index(word: &str, count: usize, what: &str) -> Result<usize, Error> {
    let place = match word.parse::<isize>().map_err(|_| format!("{word:?} is not an index"))? {
        back @ ..0 => count.checked_add_signed(back),
        forward => (forward as usize).checked_sub(1),
    };
    let missing = || format!("there is no {what} {word}; the file has {count} so far").into();
    place.filter(|&place| place < count).ok_or_else(missing)
}

impl Reader {
    fn statement(&mut self, line: &str) -> Result<(), Error> {
        let mut words = line.split_ascii_whitespace();
        match words.next() {
            Some("v") => {
                let ([x, y, z, r, g, b, a], count) = numbers(words, 3)?;
                if count >= 6 {
                    let color = Vec3::from([r, g, b].map(srgb_to_linear));
                    self.colors.resize(self.positions.len(), Vec4::ONE);
                    self.colors.push(color.extend(if count == 7 { a } else { 1.0 }));
                }
                self.positions.push([x, y, z].into());
                self.first_vertices.push(None);
            }
            Some("vt") => {
                let ([u, v, ..], _) = numbers(words, 1)?;
                self.uvs.push(vec2(u, 1.0 - v));
            }
            Some("vn") => self.normals.push(Vec3::from_slice(&numbers(words, 3)?.0)),
            Some("f") => self.face(words)?,
            _ => {}
        }
        Mesh::check_size(self.mesh.triangles.len(), self.positions.len())
    }

    fn face(&mut self, words: SplitAsciiWhitespace) -> Result<(), Error> {
        self.face.clear();
        for word in words {
            let mut parts = word.split(['/']);
            let position = index(parts.next().unwrap_or_default(), self.positions.len(), "vertex")?;
            let mut optional = |count, what| {
                parts
                    .next()
                    .filter(|part| !part.is_empty())
                    .map(|part| index(part, count, what))
                    .transpose()
            };
            let corner = (
                position,
                optional(self.uvs.len(), "UV")?,
                optional(self.normals.len(), "normal")?,
            );
            let vertex = self.vertex(corner);
            self.face.push(vertex);
        }
        match self.face[..] {
            [a, b, c] => self.mesh.triangles.push([a, b, c]),
            [_, _, _, ..] => triangulate(&self.face, &mut self.mesh),
            _ => return Err("a face needs at least three corners".into()),
        }
        Ok(())
    }

    /// The vertex for `corner`, which is added if it is new.
    fn vertex(&mut self, corner: Corner) -> u32 {
        let new = self.corners.len() as u32;
        let vertex = match *self.first_vertices[corner.0].get_or_insert(new) {
            first if first == new || self.corners[first as usize] == corner => first,
            _ => *self.other_vertices.entry(corner).or_insert(new),
        };
        if vertex == new {
            self.corners.push(corner);
            self.mesh.positions.push(self.positions[corner.0]);
        }
        vertex
    }

    fn finish(self) -> Mesh {
        let Self { colors, uvs, normals, corners, mut mesh, .. } = self;
        if !colors.is_empty() {
            mesh.colors =
                corners.iter().map(|corner| *colors.get(corner.0).unwrap_or(&Vec4::ONE)).collect();
        }
        if corners.iter().any(|corner| corner.1.is_some()) {
            mesh.uvs[0] =
                corners.iter().map(|corner| corner.1.map_or(Vec2::ZERO, |at| uvs[at])).collect();
        }
        mesh.normals =
            corners.iter().map(|corner| corner.2.map_or(Vec3::ZERO, |at| normals[at])).collect();
        mesh.fill_normals(|vertex| corners[vertex].0);
        mesh
    }
}

/// Fans a convex polygon from its first corner, as other tools do, and clips the ears of any other.
fn triangulate(face: &[u32], mesh: &mut Mesh) {
    let point = |at: usize| {
        mesh.positions[face[at % face.len()] as usize] - mesh.positions[face[0] as usize]
    };
    let normal: Vec3 = (0..face.len()).map(|at| point(at).cross(point(at + 1))).sum();
    let turn =
        |a: usize, b: usize, c: usize| (point(b) - point(a)).cross(point(c) - point(b)).dot(normal);

    let mut triangles: Vec<[usize; 3]> = (1..face.len() - 1).map(|at| [0, at, at + 1]).collect();
    if (0..face.len()).any(|at| turn(at, at + 1, at + 2) < 0.0) {
        let (u, v) = normal.normalize_or(Vec3::Z).any_orthonormal_pair();
        let flat: Vec<f64> =
            (0..face.len()).flat_map(|at| [u, v].map(|axis| point(at).dot(axis).into())).collect();
        if let Ok(ears) = earcutr::earcut(&flat, &[], 2) {
            let facing =
                |&[a, b, c]: &[usize; 3]| if turn(a, b, c) < 0.0 { [a, c, b] } else { [a, b, c] };
            triangles = ears.as_chunks().0.iter().map(facing).collect();
        }
    }
    mesh.triangles.extend(triangles.into_iter().map(|corners| corners.map(|at| face[at])));
}
