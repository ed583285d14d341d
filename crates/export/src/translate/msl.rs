//! The Metal Shading Language.

use super::header::{self, Terms};
use super::rename::Renames;
use super::resources::{self, Kind, Resource};
use super::{ENTRY_POINTS, Source};
use crate::Error;
use naga::back::msl::{self, BindSamplerTarget, BindTarget, EntryPointResources};

pub(super) fn write(source: &Source) -> Result<String, Error> {
    // naga declares an array of unknown length with one element anyway, but then also asks the
    // host for a buffer of lengths that nothing reads.
    let wgsl = source.shader.wgsl.replace("objects: array<Object>;", "objects: array<Object, 1>;");
    let mut module = source.parse(&wgsl)?;
    let resources = source.resources(&module);
    let renames = Renames::marking(&mut module, &resources);
    let info = source.prepare(&mut module)?;

    let bound = EntryPointResources {
        resources: resources.iter().map(|one| (one.binding, target(one))).collect(),
        ..EntryPointResources::default()
    };
    let options = msl::Options {
        lang_version: (2, 0),
        per_entry_point_map: ENTRY_POINTS.map(|(_, name)| (name.into(), bound.clone())).into(),
        fake_missing_bindings: false,
        force_loop_bounding: false,
        ..msl::Options::default()
    };
    let (code, written) = msl::write_string(&module, &info, &options, &Default::default())
        .map_err(|error| source.refuse(error))?;
    if let Some(Err(error)) = written.entry_point_names.iter().find(|name| name.is_err()) {
        return Err(source.refuse(error));
    }

    let terms = Terms {
        summary: "Metal 2.0 and later: vs_main and fs_main.",
        attribute: |location| format!("attribute({location})"),
        slot: |one| match one.kind {
            Kind::Uniform | Kind::Storage => format!("buffer({})", one.slot),
            Kind::Texture => format!("texture({})", one.slot),
            Kind::Sampler => format!("sampler({})", one.slot),
        },
    };
    let header = header::write(source, terms, resources::kept(&resources, &module));
    Ok(header + &renames.apply(&code))
}

fn target(&Resource { kind, slot, .. }: &Resource) -> BindTarget {
    BindTarget {
        buffer: matches!(kind, Kind::Uniform | Kind::Storage).then_some(slot),
        texture: (kind == Kind::Texture).then_some(slot),
        sampler: (kind == Kind::Sampler).then_some(BindSamplerTarget::Resource(slot)),
        ..BindTarget::default()
    }
}
