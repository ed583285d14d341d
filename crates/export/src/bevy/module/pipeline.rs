//! Finds the shaders, and fits Bevy's pipelines to the graph.

use super::{BLEND, DEPTH_COMPARE, DEPTH_WRITE, Exported, PREPARED};
use bevy::asset::io::embedded::{EmbeddedAssetRegistry, watched_path};
use bevy::asset::{AssetPath, io::AssetSourceId};
use bevy::mesh::{MeshVertexAttribute, MeshVertexBufferLayoutRef};
use bevy::prelude::*;
use bevy::render::render_resource::{RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::{ShaderDefVal, ShaderRef};
use std::path::{Path, PathBuf};

/// An attribute that the shader reads, its location, and what is defined if the mesh has it.
pub(super) type Input = (MeshVertexAttribute, u32, &'static str);

fn embedded_path(file: &str) -> PathBuf {
    Path::new(&module_path!().replace("::", "/")).with_file_name(file)
}

/// Makes one of this folder's shaders an asset. Unlike `embedded_asset!`, it works outside `src`.
pub(super) fn embed(app: &App, file: &'static str, code: &'static [u8]) {
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    registry.insert_asset(watched_path(file!(), file), &embedded_path(file), code);
}

/// A shader that has been embedded.
pub(super) fn shader(file: &str) -> ShaderRef {
    let path = AssetPath::from_path_buf(embedded_path(file));
    path.with_source(AssetSourceId::from("embedded")).into()
}

/// Gives the shader those `inputs` that the mesh has, and sets the graph's blend and depth state.
pub(super) fn specialize(
    descriptor: &mut RenderPipelineDescriptor,
    layout: &MeshVertexBufferLayoutRef,
    inputs: &[Input],
) -> Result<(), SpecializedMeshPipelineError> {
    let is_defined = |name: &str| descriptor.vertex.shader_defs.contains(&name.into());
    let is_prepass = is_defined("PREPASS_PIPELINE");
    let (mut attributes, mut defines) = (Vec::new(), Vec::<ShaderDefVal>::new());
    for (attribute, location, define) in inputs {
        if layout.0.contains(attribute.id) || attribute.id == Mesh::ATTRIBUTE_POSITION.id {
            attributes.push(attribute.at_shader_location(*location));
            defines.push((*define).into());
        } else if PREPARED.iter().any(|prepared| prepared.id == attribute.id) {
            let material = Exported::short_type_path();
            warn_once!(
                "a mesh has no {}; pass it through {material}::prepare_mesh",
                attribute.name
            );
        }
    }
    if is_defined("SKINNED") {
        attributes.push(Mesh::ATTRIBUTE_JOINT_INDEX.at_shader_location(14));
        attributes.push(Mesh::ATTRIBUTE_JOINT_WEIGHT.at_shader_location(15));
    }
    if is_prepass && is_defined("MOTION_VECTOR_PREPASS") {
        defines.push("HOST_MOTION".into());
    }

    descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
    descriptor.vertex.shader_defs.extend(defines.iter().cloned());
    if let Some(fragment) = &mut descriptor.fragment {
        fragment.shader_defs.extend(defines);
        if !is_prepass {
            fragment.targets.iter_mut().flatten().for_each(|target| target.blend = BLEND);
        }
    }
    if let (Some(depth), false) = (&mut descriptor.depth_stencil, is_prepass) {
        depth.depth_write_enabled = Some(DEPTH_WRITE);
        depth.depth_compare = Some(DEPTH_COMPARE);
    }
    Ok(())
}
