//! SPIR-V for Vulkan. Its sets and bindings are the WGSL's.

use super::Source;
use crate::Error;
use naga::Module;
use naga::back::spv::{Options, WriterFlags, write_vec};

pub(super) fn write(source: &Source, mut module: Module) -> Result<Vec<u8>, Error> {
    let info = source.prepare(&mut module)?;
    let unchanged = |at: naga::ResourceBinding| {
        let target = naga::back::spv::BindingInfo {
            descriptor_set: at.group,
            binding: at.binding,
            binding_array_size: None,
        };
        (at, target)
    };
    let bindings = module.global_variables.iter().filter_map(|(_, global)| global.binding);
    let options = Options {
        lang_version: (1, 0),
        // The names are for reflection and for debuggers.
        flags: WriterFlags::DEBUG | WriterFlags::LABEL_VARYINGS,
        binding_map: bindings.map(unchanged).collect(),
        fake_missing_bindings: false,
        force_loop_bounding: false,
        ..Options::default()
    };
    let words = write_vec(&module, &info, &options, None).map_err(|error| source.refuse(error))?;
    Ok(words.into_iter().flat_map(u32::to_le_bytes).collect())
}
