//! One of a glTF's primitives, as triangles.

use super::document::{Attributes, Document, Primitive, Whole, invalid};
use super::{Data, Error, Mesh};
use crate::mesh::check_size;
use glam::{DVec2, DVec3, DVec4, Mat3, Mat4, Vec4};

const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;

/// A primitive that has triangles, measured but not yet read.
pub(super) struct Part<'a> {
    primitive: &'a Primitive,
    mode: usize,
    /// How many elements each attribute has.
    elements: usize,
    /// Whether to read only the vertices that the indices name. A mesh of many materials often has
    /// one list of vertices, of which each primitive uses a few.
    is_picked: bool,
    pub triangles: usize,
    /// The most that it can have.
    pub vertices: usize,
}

impl Attributes {
    fn uv_sets(&self) -> [Option<Whole>; 4] {
        [self.texcoord_0, self.texcoord_1, self.texcoord_2, self.texcoord_3]
    }

    fn all(&self) -> impl Iterator<Item = Whole> {
        let Self { position, normal, tangent, color_0, joints_0, weights_0, .. } = *self;
        let own = [position, normal, tangent, color_0, joints_0, weights_0];
        own.into_iter().chain(self.uv_sets()).flatten()
    }
}

impl<'a> Part<'a> {
    /// `None` for points and lines.
    pub fn new(primitive: &'a Primitive, document: &Document) -> Result<Option<Self>, Error> {
        let mode = primitive.mode.map_or(TRIANGLES, Whole::get);
        let (Some(positions), TRIANGLES..=FAN) = (primitive.attributes.position, mode) else {
            return Ok(None);
        };
        let accessor = |index: Whole| index.of(&document.accessors, "accessor");
        let elements = accessor(positions)?.count.get();
        let corners = primitive.indices.map(accessor).transpose()?;
        let corners = corners.map_or(elements, |indices| indices.count.get());
        let triangles = if mode == TRIANGLES { corners / 3 } else { corners.saturating_sub(2) };
        check_size(triangles, elements)?;

        let mut is_picked = corners < elements;
        for index in primitive.attributes.all() {
            is_picked &= accessor(index)?.sparse.is_none();
            if accessor(index)?.count.get() != elements {
                let index = index.get();
                return Err(invalid(format!("accessor {index} lacks an element for each vertex")));
            }
        }
        let vertices = if is_picked { corners } else { elements };
        let part = Self { primitive, mode, elements, is_picked, triangles, vertices };
        Ok((triangles > 0).then_some(part))
    }

    /// The mesh in its own space. With `joints`, it is posed by them in the scene's instead, and
    /// the second result is true. Normals are not yet of unit length, and may be absent.
    pub fn read(&self, data: &Data, joints: Option<&[Mat4]>) -> Result<(Mesh, bool), Error> {
        let attributes = &self.primitive.attributes;
        let mut indices = match self.primitive.indices {
            Some(accessor) => data.elements(accessor, None, |[index]| index as u32)?,
            None => (0..self.elements as u32).collect(),
        };
        if indices.iter().any(|&index| index as usize >= self.elements) {
            return Err("a triangle names a vertex that does not exist".into());
        }
        let picks = self.is_picked.then(|| renumber(&mut indices));
        let reader = Reader { data, picks: picks.as_deref() };
        let vector = |parts| DVec3::from_array(parts).as_vec3();
        let wide = |parts| DVec4::from_array(parts).as_vec4();

        let mut mesh = Mesh {
            positions: reader.read(attributes.position, vector)?,
            normals: reader.read(attributes.normal, vector)?,
            // The specification has tangents ignored where there are no normals.
            tangents: reader.read(attributes.normal.and(attributes.tangent), wide)?,
            colors: reader.read(attributes.color_0, wide)?,
            ..Mesh::default()
        };
        for (uvs, accessor) in mesh.uvs.iter_mut().zip(attributes.uv_sets()) {
            *uvs = reader.read(accessor, |parts| DVec2::from_array(parts).as_vec2())?;
        }
        let runs = indices.windows(3);
        mesh.triangles = match self.mode {
            STRIP => runs.enumerate().map(|(at, v)| [v[0], v[1 + at % 2], v[2 - at % 2]]).collect(),
            FAN => runs.map(|v| [v[1], v[2], indices[0]]).collect(),
            _ => indices.as_chunks().0.to_vec(),
        };

        let (Some(joints), Some(_)) = (joints, attributes.joints_0.and(attributes.weights_0))
        else {
            return Ok((mesh, false));
        };
        let holders = reader.read(attributes.joints_0, |parts| parts.map(|at| at as u32))?;
        let weights = reader.read(attributes.weights_0, wide)?;
        mesh.transform(|vertex| Placement::new(blend(joints, holders[vertex], weights[vertex])));
        Ok((mesh, true))
    }
}

struct Reader<'a> {
    data: &'a Data<'a>,
    picks: Option<&'a [u32]>,
}

impl Reader<'_> {
    /// An attribute that is absent is empty.
    fn read<const N: usize, T: Clone>(
        &self,
        accessor: Option<Whole>,
        convert: impl Fn([f64; N]) -> T,
    ) -> Result<Vec<T>, Error> {
        accessor.map_or(Ok(Vec::new()), |index| self.data.elements(index, self.picks, convert))
    }
}

/// The vertices that `indices` name, in order. The indices become places among those.
fn renumber(indices: &mut [u32]) -> Vec<u32> {
    let mut picks = indices.to_vec();
    picks.sort_unstable();
    picks.dedup();
    indices.iter_mut().for_each(|index| *index = picks.partition_point(|at| at < index) as u32);
    picks
}

/// The weighted mean of the joints that hold a vertex.
fn blend(joints: &[Mat4], holders: [u32; 4], weights: Vec4) -> Mat4 {
    let joint = |at: usize| *joints.get(holders[at] as usize).unwrap_or(&Mat4::IDENTITY);
    match weights.element_sum() {
        0.0 => joint(0),
        total => (0..4).map(|at| joint(at) * (weights[at] / total)).sum(),
    }
}

/// A transform, with what it does to normals and to handedness.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    transform: Mat4,
    normals: Mat3,
    /// -1 if it mirrors, or else 1.
    handedness: f32,
}

impl Placement {
    pub fn new(transform: Mat4) -> Self {
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } = Mat3::from_mat4(transform);
        let handedness = if x.cross(y).dot(z) < 0.0 { -1.0 } else { 1.0 };
        // The inverse transpose but for its scale, which still exists where a node flattens its mesh.
        let normals = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * handedness;
        Self { transform, normals, handedness }
    }
}

impl Mesh {
    /// Moves each vertex, and keeps the fronts of mirrored triangles outward.
    pub(super) fn transform(&mut self, placement: impl Fn(usize) -> Placement) {
        for (vertex, position) in self.positions.iter_mut().enumerate() {
            let Placement { transform, normals, handedness } = placement(vertex);
            *position = transform.transform_point3(*position);
            if let Some(normal) = self.normals.get_mut(vertex) {
                *normal = normals * *normal;
            }
            if let Some(tangent) = self.tangents.get_mut(vertex) {
                let along = transform.transform_vector3(tangent.truncate()).try_normalize();
                // One that is zero, or lies along the normal, is left to be generated.
                let normal = self.normals[vertex].normalize_or_zero();
                let along = along.filter(|along| along.dot(normal).abs() < 0.999);
                let sign = 1f32.copysign(tangent.w) * handedness;
                *tangent = along.map_or(Vec4::ZERO, |along| along.extend(sign));
            }
        }
        for triangle in &mut self.triangles {
            if placement(triangle[0] as usize).handedness < 0.0 {
                triangle.swap(1, 2);
            }
        }
    }
}
