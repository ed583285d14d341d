//! GLSL for OpenGL 4.5, drawn the usual way up: row 0 of the framebuffer is at the bottom.

use super::header::{self, Terms};
use super::rename::Renames;
use super::resources::{self, Kind, Resource};
use super::{ENTRY_POINTS, Source, combine};
use crate::Error;
use naga::back::glsl::{self, Version, WriterFlags};
use naga::{Binding, Module, TypeInner};

/// The vertex shader and the fragment shader.
pub(super) fn write(source: &Source, module: Module) -> Result<Vec<String>, Error> {
    let mut resources = source.resources(&module);
    let combined = combine::textures_and_samplers(source, &module, &mut resources)?;
    let wgsl = with_scene_images_turned_over(combined);
    let module = if wgsl == source.shader.wgsl { module } else { source.parse(&wgsl)? };

    let options = glsl::Options {
        // naga chooses between integer vectors with `mix`, which earlier versions lack.
        version: Version::Desktop(450),
        writer_flags: WriterFlags::empty(),
        binding_map: resources.iter().map(|one| (one.binding, one.slot)).collect(),
        ..glsl::Options::default()
    };
    let mut renames = renames(&module, &resources);
    let mut texts = Vec::new();
    for (shader_stage, entry_point) in ENTRY_POINTS {
        let mut stage = module.clone();
        stage.entry_points.retain(|entry| entry.stage == shader_stage);
        let info = source.prepare(&mut stage)?;
        let pipeline = glsl::PipelineOptions {
            shader_stage,
            entry_point: entry_point.into(),
            multiview: None,
        };
        let mut code = String::new();
        let written =
            glsl::Writer::new(&mut code, &stage, &info, &options, &pipeline, Default::default())
                .and_then(|mut writer| writer.write())
                .map_err(|error| source.refuse(error))?;

        // With one name in both stages, a block is one block of the linked program.
        for (&handle, block) in &written.uniforms {
            let name = stage.global_variables[handle].name.as_deref().unwrap_or_default();
            renames.add(block, format!("b_{name}"));
        }
        let directives = code.split_inclusive('\n').take_while(|line| line.starts_with('#'));
        let code_proper = code.split_off(directives.map(str::len).sum());
        let header = header::write(source, TERMS, resources::kept(&resources, &stage));
        texts.push((code + &header, with_signed_remainders(&code_proper)));
    }
    // Both stages are renamed alike, or their structs would not match.
    Ok(texts.into_iter().map(|(top, code)| top + &renames.apply(&code)).collect())
}

const TERMS: Terms = Terms {
    summary: "GLSL for OpenGL 4.5 and later. These bindings are this stage's.",
    attribute: |location| format!("location {location}"),
    slot: |one| match one.kind {
        Kind::Uniform => format!("uniform buffer {}", one.slot),
        Kind::Storage => format!("storage buffer {}", one.slot),
        Kind::Texture | Kind::Sampler => format!("texture unit {}", one.slot),
    },
};

/// Screen UV runs downward, and what OpenGL has drawn starts with its bottom row.
fn with_scene_images_turned_over(mut wgsl: String) -> String {
    for (function, result) in [("host_scene_depth", "f32"), ("host_scene_color", "vec3f")] {
        wgsl = wgsl.replace(
            &format!("\nfn {function}(screen_uv: vec2f) -> {result} {{"),
            &format!(
                "\nfn {function}(from_top: vec2f) -> {result} {{
                    let screen_uv = vec2f(from_top.x, 1.0 - from_top.y);"
            ),
        );
    }
    wgsl
}

/// GLSL leaves `%` undefined for negative numbers. naga writes it only for integers, always as
/// `(a % b)`, and with operands that have no effects.
fn with_signed_remainders(code: &str) -> String {
    let mut text = String::with_capacity(code.len());
    // For each open bracket, where its contents start, and where their `%` is.
    let mut open = Vec::new();
    for letter in code.chars() {
        match letter {
            '(' => open.push((text.len() + 1, None)),
            '%' => open.last_mut().into_iter().for_each(|inner| inner.1 = Some(text.len())),
            ')' => {
                if let Some((start, Some(sign))) = open.pop() {
                    let (a, b) = (text[start..sign].trim(), text[sign + 1..].trim());
                    let remainder = format!("{a} - {a} / {b} * {b}");
                    text.replace_range(start.., &remainder);
                }
            }
            _ => {}
        }
        text.push(letter);
    }
    text
}

fn renames(module: &Module, resources: &[Resource]) -> Renames {
    let mut renames = Renames::default();
    for Resource { binding: at, name, .. } in resources {
        for stage in ["vs", "fs"] {
            renames.add(format!("_group_{}_binding_{}_{stage}", at.group, at.binding), name);
        }
    }
    // The vertex stage's first argument is `Mesh`, and the fragment stage's is `Varyings`.
    for (entry, (old, new)) in module.entry_points.iter().zip([("p2vs", "a"), ("vs2fs", "v")]) {
        let ty = &module.types[entry.function.arguments[0].ty];
        let TypeInner::Struct { members, .. } = &ty.inner else { continue };
        for member in members {
            if let (Some(Binding::Location { location, .. }), Some(name)) =
                (&member.binding, &member.name)
            {
                renames.add(format!("_{old}_location{location}"), format!("{new}_{name}"));
            }
        }
    }
    renames.add("_fs2p_location0", "frag_color");
    renames.add("naga_vs_first_instance", "u_host_first_instance");
    // A graph's DDY looks down the screen, and OpenGL's looks up.
    for derivative in ["dFdy", "dFdyCoarse", "dFdyFine"] {
        renames.add(derivative, format!("-{derivative}"));
    }
    renames
}
