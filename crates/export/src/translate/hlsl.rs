//! HLSL for Direct3D 11 and 12: shader model 5.0, with no register spaces.

use super::Source;
use super::header::{self, Terms};
use super::rename::Renames;
use super::resources::{self, FIRST_FREE_TEXTURE_SLOT, Kind, Resource};
use crate::Error;
use naga::Module;
use naga::back::hlsl::{self, BindTarget, SamplerIndexBufferKey};

/// Those that naga does not avoid.
const FURTHER_KEYWORDS: [&str; 6] =
    ["sampler1D", "sampler2D", "sampler3D", "samplerCUBE", "SubpassInput", "SubpassInputMS"];

pub(super) fn write(source: &Source, mut module: Module) -> Result<String, Error> {
    let resources = source.resources(&module);
    let mut renames = Renames::marking(&mut module, &resources);
    FURTHER_KEYWORDS.iter().for_each(|keyword| renames.reserve(keyword));
    let info = source.prepare(&mut module)?;

    let target = |one| BindTarget { register: register(one).1.into(), ..BindTarget::default() };
    let index_buffer =
        |one: &Resource| (SamplerIndexBufferKey { group: one.binding.group }, Default::default());
    let options = hlsl::Options {
        shader_model: hlsl::ShaderModel::V5_0,
        binding_map: resources.iter().map(|one| (one.binding, target(one))).collect(),
        sampler_buffer_binding_map: resources.iter().map(index_buffer).collect(),
        fake_missing_bindings: false,
        restrict_indexing: false,
        force_loop_bounding: false,
        ..hlsl::Options::default()
    };
    let mut code = String::new();
    let written = hlsl::Writer::new(&mut code, &options, &hlsl::PipelineOptions::default())
        .write(&module, &info, None)
        .map_err(|error| source.refuse(error))?;
    if let Some(Err(error)) = written.entry_point_names.iter().find(|name| name.is_err()) {
        return Err(source.refuse(error));
    }

    let terms = Terms {
        summary: "Shader model 5.0 and later: vs_main and fs_main. Give DXC -HV 2018.",
        attribute: |location| format!("LOC{location}"),
        slot: |one| format!("{}{}", register(one).0, register(one).1),
    };
    let header = header::write(source, terms, resources::kept(&resources, &module));
    Ok(header + &renames.apply(&with_plain_samplers(&code)))
}

fn register(resource: &Resource) -> (char, u8) {
    match resource.kind {
        Kind::Uniform => ('b', resource.slot),
        // A read-only buffer shares the textures' registers.
        Kind::Storage => ('t', FIRST_FREE_TEXTURE_SLOT),
        Kind::Texture => ('t', resource.slot),
        Kind::Sampler => ('s', resource.slot),
    }
}

/// naga always reads samplers from wgpu's heap, through a buffer of indices. This drops both, and
/// declares each sampler at the register that was its place in that buffer.
fn with_plain_samplers(code: &str) -> String {
    const HEAP: [&str; 3] = [
        "SamplerState nagaSamplerHeap[",
        "SamplerComparisonState nagaComparisonSamplerHeap[",
        "StructuredBuffer<uint> nagaGroup",
    ];
    let plain = |line: &str| {
        let (name, lookup) = line.strip_prefix("static const SamplerState ")?.split_once(" = ")?;
        let register = lookup.strip_suffix("]];")?.rsplit_once('[')?.1;
        Some(format!("SamplerState {name} : register(s{register});"))
    };
    let mut text = String::with_capacity(code.len());
    for line in code.lines().filter(|line| !HEAP.iter().any(|start| line.starts_with(start))) {
        text.extend([plain(line).as_deref().unwrap_or(line), "\n"]);
    }
    text
}
