//! Bindings and entry points for a plain WebGPU host, around the host-neutral body.

use super::names::{Names, Needs};
use super::{body, put};
use crate::program::Program;
use crate::{FRAGMENT_ENTRY, Interface, LIVE_BINDING, MATERIAL_GROUP, MAX_LIVE_VALUES};
use crate::{SCENE_GROUP, VERTEX_ENTRY};
use shadeloom_graph::HostInput;

const STRUCTS: &str = "\
struct Scene {
    clip_from_world: mat4x4f,
    camera_position: vec3f,
    time: f32,
}

struct Object {
    world_from_object: mat4x4f,
    object_from_world: mat4x4f,
}

";

pub(super) fn write(text: &mut String, program: &Program, names: &Names) {
    text.push_str(STRUCTS);
    bindings(text, program, names);
    // An inspector draws one object, and spends the instance index on its selector.
    let object = |instance| if program.is_inspector { "0u" } else { instance };

    put!(
        text,
        "\n@vertex\nfn {VERTEX_ENTRY}(mesh: Mesh, @builtin(instance_index) instance: u32) -> Varyings {{\n"
    );
    host(text, &names.vertex, object("instance"));
    text.push_str("    var out = material_vertex(mesh");
    arguments(text, program, names, &names.vertex, "instance");
    put!(
        text,
        "    out.position = scene.clip_from_world * (objects[{}].world_from_object * out.position);\n",
        object("instance"),
    );
    if names.pixel.instance() || program.is_inspector {
        text.push_str("    out.instance = instance;\n");
    }
    text.push_str("    return out;\n}\n");

    put!(text, "\n@fragment\nfn {FRAGMENT_ENTRY}(in: Varyings) -> @location(0) vec4f {{\n");
    host(text, &names.pixel, object("in.instance"));
    text.push_str("    return material_pixel(in");
    arguments(text, program, names, &names.pixel, "in.instance");
    text.push_str("}\n");
}

fn bindings(text: &mut String, program: &Program, names: &Names) {
    put!(text, "@group({SCENE_GROUP}) @binding(0) var<uniform> scene: Scene;\n");
    put!(text, "@group({SCENE_GROUP}) @binding(1) var<storage, read> objects: array<Object>;\n");
    if !program.interface.live.is_empty() {
        put!(
            text,
            "@group({SCENE_GROUP}) @binding({LIVE_BINDING}) var<uniform> live: array<vec4f, {MAX_LIVE_VALUES}>;\n"
        );
    }
    if !names.uniforms.is_empty() {
        put!(text, "@group({MATERIAL_GROUP}) @binding(0) var<uniform> params: Parameters;\n");
    }
    for (place, (texture, sampler)) in names.textures.iter().enumerate() {
        let (texture_binding, sampler_binding) = Interface::texture_bindings(place);
        let ty = program.interface.textures[place].texture.kind.ty().wgsl();
        put!(text, "@group({MATERIAL_GROUP}) @binding({texture_binding}) var {texture}: {ty};\n");
        put!(
            text,
            "@group({MATERIAL_GROUP}) @binding({sampler_binding}) var {sampler}: sampler;\n"
        );
    }
}

fn host(text: &mut String, needs: &Needs, object: &str) {
    if !needs.host.is_empty() {
        text.push_str("    var host: Host;\n");
    }
    for &input in &needs.host {
        let name = input.name();
        match input {
            HostInput::Time | HostInput::CameraPosition => {
                put!(text, "    host.{name} = scene.{name};\n")
            }
            HostInput::WorldFromObject | HostInput::ObjectFromWorld => {
                put!(text, "    host.{name} = objects[{object}].{name};\n");
            }
            HostInput::InstanceIndex => put!(text, "    host.{name} = f32({object});\n"),
            _ => {}
        }
    }
}

fn arguments(text: &mut String, program: &Program, names: &Names, needs: &Needs, instance: &str) {
    for (name, _) in body::parameters(program, names, needs) {
        text.extend([", ", if name == "selector" { instance } else { name }]);
    }
    text.push_str(");\n");
}
