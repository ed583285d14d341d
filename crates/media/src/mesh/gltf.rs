//! glTF and GLB: every mesh of the default scene, in place, as one mesh.

use super::{Error, Mesh};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::accessor::{DataType, sparse::IndexType};
use gltf::json::validation::Checked;
use gltf::{Accessor, Document, Gltf, Primitive, Semantic, buffer, mesh::Mode};
use std::io;

type ReadSibling<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

pub(super) fn decode(bytes: &[u8], read_sibling: ReadSibling) -> Result<Mesh, Error> {
    let invalid = |error| Error(format!("not valid glTF: {error}"));
    let Gltf { document, mut blob } =
        Gltf::from_slice_without_validation(bytes).map_err(invalid)?;
    let mut json = document.into_json();
    if let Some(name) = json.extensions_required.iter().find(|name| name.ends_with("_compression"))
    {
        return Err(
            format!("it uses {name}, which cannot be read; export it without compression").into()
        );
    }
    // The other extensions concern materials and textures, or are read anyway, as quantization is.
    json.extensions_required.clear();
    let accessor_count = json.accessors.len();
    let primitives = json.meshes.iter().flat_map(|mesh| &mesh.primitives);
    // The crate's own validation indexes by these before it checks them.
    if primitives
        .flat_map(|one| one.attributes.values())
        .any(|index| index.value() >= accessor_count)
    {
        return Err("not valid glTF: an attribute names an accessor that does not exist".into());
    }
    (json.textures, json.images, json.materials) = Default::default();
    for primitive in json.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.material = None;
        // The crate takes an application's own attributes, such as `_FACE_NORMAL`, for faults.
        primitive.attributes.retain(|name, _| matches!(name, Checked::Valid(_)));
    }
    let document = Document::from_json(json).map_err(invalid)?;

    let load = |buffer: gltf::Buffer| match buffer.source() {
        buffer::Source::Bin => blob.take().ok_or_else(|| "its binary chunk is missing".into()),
        buffer::Source::Uri(uri) => load_uri(uri, read_sibling),
    };
    let buffers = Buffers(document.buffers().map(load).collect::<Result<_, _>>()?);

    let mut whole = Mesh::default();
    for (mesh, transform) in placed_meshes(&document)? {
        for primitive in mesh.primitives() {
            if let Some(part) = buffers.primitive(&primitive, transform)? {
                whole.append(part);
                Mesh::check_size(whole.triangles.len(), whole.positions.len())?;
            }
        }
    }
    Ok(whole)
}

fn load_uri(uri: &str, read_sibling: ReadSibling) -> Result<Vec<u8>, Error> {
    if let Ok(embedded) = data_url::DataUrl::process(uri) {
        return Ok(embedded
            .decode_to_vec()
            .map_err(|_| "an embedded buffer is not valid base64")?
            .0);
    }
    let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    read_sibling(&path).map_err(|error| format!("its buffer {path:?}: {error}").into())
}

/// The meshes of the default scene in depth-first order, or all meshes if there is no scene.
fn placed_meshes(document: &Document) -> Result<Vec<(gltf::Mesh<'_>, Mat4)>, Error> {
    let Some(scene) = document.default_scene().or_else(|| document.scenes().next()) else {
        return Ok(document.meshes().map(|mesh| (mesh, Mat4::IDENTITY)).collect());
    };
    let mut seen = vec![false; document.nodes().len()];
    let mut stack: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    stack.reverse();
    let mut placed = Vec::new();
    while let Some((node, parent)) = stack.pop() {
        if std::mem::replace(&mut seen[node.index()], true) {
            return Err(
                format!("not valid glTF: node {} is in the scene twice", node.index()).into()
            );
        }
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        // A skinned mesh is placed by its joints, not by its node.
        let own = if node.skin().is_some() { Mat4::IDENTITY } else { transform };
        placed.extend(node.mesh().map(|mesh| (mesh, own)));
        let first_child = stack.len();
        stack.extend(node.children().map(|child| (child, transform)));
        stack[first_child..].reverse();
    }
    Ok(placed)
}

struct Buffers(Vec<Vec<u8>>);

impl Buffers {
    /// The primitive's triangles, unless it is points or lines.
    fn primitive(&self, primitive: &Primitive, transform: Mat4) -> Result<Option<Mesh>, Error> {
        let mode = primitive.mode();
        if !matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
            return Ok(None);
        }
        let Some(count) = primitive.get(&Semantic::Positions).map(|all| all.count()) else {
            return Ok(None);
        };
        let attribute = |semantic| match primitive.get(&semantic) {
            Some(accessor) if accessor.count() != count => Err(format!(
                "accessor {} does not have one element for each vertex",
                accessor.index()
            )
            .into()),
            Some(accessor) => {
                self.elements(&accessor, |element| Vec4::from(element.map(|n| n as f32)))
            }
            None => Ok(Vec::new()),
        };

        let linear = Mat3::from_mat4(transform);
        let normal_transform = linear.inverse().transpose();
        let mut mesh = Mesh { colors: attribute(Semantic::Colors(0))?, ..Mesh::default() };
        let point = |position: &Vec4| transform.transform_point3(position.truncate());
        mesh.positions = attribute(Semantic::Positions)?.iter().map(point).collect();
        mesh.normals = attribute(Semantic::Normals)?
            .iter()
            .map(|n| normal_transform * Vec3::from_slice(n.as_ref()))
            .collect();
        // The specification has tangents ignored where there are no normals.
        if !mesh.normals.is_empty() {
            let handedness = linear.determinant().signum();
            let place = |tangent: &Vec4| match (linear * tangent.truncate()).try_normalize() {
                Some(along) => along.extend(1f32.copysign(tangent.w) * handedness),
                None => Vec4::ZERO,
            };
            mesh.tangents = attribute(Semantic::Tangents)?.iter().map(place).collect();
        }
        for (set, uvs) in (0..).zip(&mut mesh.uvs) {
            *uvs = attribute(Semantic::TexCoords(set))?
                .iter()
                .map(|uv| Vec2::new(uv.x, uv.y))
                .collect();
        }

        let indices = match primitive.indices() {
            Some(accessor) => self.elements(&accessor, |element| element[0] as u32)?,
            None => (0..count as u32).collect(),
        };
        if indices.iter().any(|&index| index as usize >= count) {
            return Err("a triangle names a vertex that does not exist".into());
        }
        let runs = indices.windows(3);
        mesh.triangles = match mode {
            Mode::TriangleStrip => {
                runs.enumerate().map(|(at, v)| [v[0], v[1 + at % 2], v[2 - at % 2]]).collect()
            }
            Mode::TriangleFan => runs.map(|v| [v[1], v[2], indices[0]]).collect(),
            _ => indices.as_chunks().0.to_vec(),
        };
        if linear.determinant() < 0.0 {
            mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        mesh.fill_normals(|vertex| vertex);
        Ok(Some(mesh))
    }

    /// An accessor's elements, whatever their type, filled from (0, 0, 0, 1). The crate's own
    /// readers take only the unquantized types.
    fn elements<T: Clone>(
        &self,
        accessor: &Accessor,
        convert: impl Fn([f64; 4]) -> T,
    ) -> Result<Vec<T>, Error> {
        Mesh::check_size(0, accessor.count())?;
        let beyond = || Error(format!("accessor {} reaches beyond its buffer", accessor.index()));
        let (ty, width) = (accessor.data_type(), accessor.dimensions().multiplicity().min(4));
        let element = |bytes: &[u8]| {
            let mut element = [0.0, 0.0, 0.0, 1.0];
            for (slot, bytes) in element.iter_mut().zip(bytes.chunks(ty.size())).take(width) {
                *slot = component(bytes, ty, accessor.normalized());
            }
            convert(element)
        };

        let (size, count) = (accessor.size(), accessor.count());
        let mut elements = match accessor.view() {
            Some(view) => self
                .slices(&view, accessor.offset(), size, count)
                .ok_or_else(beyond)?
                .map(element)
                .collect(),
            None => vec![element(&vec![0; size]); count],
        };
        if let Some(sparse) = accessor.sparse() {
            let (indices, values) = (sparse.indices(), sparse.values());
            let index_type = match indices.index_type() {
                IndexType::U8 => DataType::U8,
                IndexType::U16 => DataType::U16,
                IndexType::U32 => DataType::U32,
            };
            let places =
                self.slices(&indices.view(), indices.offset(), index_type.size(), sparse.count());
            let values = self.slices(&values.view(), values.offset(), size, sparse.count());
            for (place, value) in places.ok_or_else(beyond)?.zip(values.ok_or_else(beyond)?) {
                *elements
                    .get_mut(component(place, index_type, false) as usize)
                    .ok_or_else(beyond)? = element(value);
            }
        }
        Ok(elements)
    }

    /// The bytes of each of `count` elements, if the view holds them all.
    fn slices<'a>(
        &'a self,
        view: &buffer::View,
        offset: usize,
        size: usize,
        count: usize,
    ) -> Option<impl Iterator<Item = &'a [u8]> + use<'a>> {
        let bytes = self.0[view.buffer().index()]
            .get(view.offset()..)?
            .get(..view.length())?
            .get(offset..)?;
        let stride = view.stride().unwrap_or(size);
        let fits = count == 0 || stride.checked_mul(count - 1)?.checked_add(size)? <= bytes.len();
        fits.then(|| (0..count).map(move |at| &bytes[at * stride..][..size]))
    }
}

fn component(bytes: &[u8], ty: DataType, is_normalized: bool) -> f64 {
    let mut padded = [0; 4];
    padded[..bytes.len()].copy_from_slice(bytes);
    let bits = u32::from_le_bytes(padded);
    let (number, most) = match ty {
        DataType::F32 => return f32::from_bits(bits).into(),
        DataType::I8 => (f64::from(bits as i8), f64::from(i8::MAX)),
        DataType::I16 => (f64::from(bits as i16), f64::from(i16::MAX)),
        DataType::U8 => (f64::from(bits), f64::from(u8::MAX)),
        DataType::U16 => (f64::from(bits), f64::from(u16::MAX)),
        DataType::U32 => (f64::from(bits), f64::from(u32::MAX)),
    };
    if is_normalized { (number / most).max(-1.0) } else { number }
}
