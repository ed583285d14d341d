//! Bindings and entry points for a plain WebGPU host, around the host-neutral body.

use super::host::{self, HostBinding};
use super::names::{Names, Needs};
use super::{body, put};
use crate::VERTEX_ENTRY;
use crate::program::Program;
use crate::{FRAGMENT_ENTRY, Interface, LIVE_BINDING, MAX_LIVE_VALUES};
use shadeloom_graph::{HostInput, Sampler};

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

impl Interface {
    /// The wrapper's group 0 and the host's functions, for shaders that share a material's scene.
    pub fn host_wgsl(&self) -> String {
        let mut text = String::new();
        scene_bindings(&mut text, self);
        host::functions(&mut text, self);
        text
    }
}

pub(super) fn write(text: &mut String, program: &Program, names: &Names) {
    scene_bindings(text, &program.interface);
    material_bindings(text, program, names, program.interface.groups.material());
    host::functions(text, &program.interface);
    // An inspector draws one object, and spends the instance index on its selector.
    let object = |instance| if program.is_inspector { "0u" } else { instance };

    put!(
        text,
        "\n@vertex\nfn {VERTEX_ENTRY}(mesh: Mesh, @builtin(instance_index) instance: u32{}) -> Varyings {{\n",
        builtin(&names.vertex, HostInput::VertexIndex, ", @builtin(vertex_index) host_vertex: u32"),
    );
    host_values(text, &names.vertex, object("instance"));
    text.push_str("    var out = material_vertex(mesh");
    arguments(text, program, names, &names.vertex, "instance");
    text.push_str("    out.position = scene.clip_from_world * ");
    match program.is_unwrapped {
        true => text.push_str("vec4f(mesh.uv0, 0.0, 1.0);\n"),
        false => {
            put!(text, "(objects[{}].world_from_object * out.position);\n", object("instance"))
        }
    }
    if names.pixel.instance() || program.is_inspector {
        text.push_str("    out.instance = instance;\n");
    }
    for name in names.pixel.passed.iter().map(|input| input.name()) {
        put!(text, "    let host_{name} = transpose(objects[{}].{name});\n", object("instance"));
        (0..3).for_each(|row| put!(text, "    out.host_{name}_{row} = host_{name}[{row}];\n"));
    }
    text.push_str("    return out;\n}\n");

    put!(
        text,
        "\n@fragment\nfn {FRAGMENT_ENTRY}(in: Varyings{}) -> @location(0) vec4f {{\n",
        builtin(
            &names.pixel,
            HostInput::FrontFacing,
            ", @builtin(front_facing) host_is_front: bool"
        )
    );
    host_values(text, &names.pixel, object("in.instance"));
    text.push_str("    return material_pixel(in");
    arguments(text, program, names, &names.pixel, "in.instance");
    text.push_str("}\n");
}

/// An entry point's `parameter`, if its stage reads `input`.
fn builtin(needs: &Needs, input: HostInput, parameter: &'static str) -> &'static str {
    if needs.host.contains(&input) { parameter } else { "" }
}

fn scene_bindings(text: &mut String, interface: &Interface) {
    let (group, further) = (interface.groups.scene(), interface.host_bindings());
    text.push_str(STRUCTS);
    host::structs(text, &further);
    put!(text, "@group({group}) @binding(0) var<uniform> scene: Scene;\n");
    put!(text, "@group({group}) @binding(1) var<storage, read> objects: array<Object>;\n");
    if !interface.live.is_empty() {
        put!(
            text,
            "@group({group}) @binding({LIVE_BINDING}) var<uniform> live: array<vec4f, {MAX_LIVE_VALUES}>;\n"
        );
    }
    host::variables(text, group, &further);
}

pub(super) fn material_bindings(
    text: &mut String,
    program: &Program,
    names: &Names,
    group: impl std::fmt::Display,
) {
    if !names.uniforms.is_empty() {
        put!(text, "@group({group}) @binding(0) var<uniform> params: Parameters;\n");
    }
    for (place, (texture, sampler)) in names.textures.iter().enumerate() {
        let (texture_binding, sampler_binding) = Interface::texture_bindings(place);
        let ty = program.interface.textures[place].texture.kind.ty().wgsl();
        put!(text, "@group({group}) @binding({texture_binding}) var {texture}: {ty};\n");
        put!(text, "@group({group}) @binding({sampler_binding}) var {sampler}: sampler;\n");
    }
    for (place, (name, sampler)) in
        names.samplers.iter().zip(&program.interface.samplers).enumerate()
    {
        let (binding, Sampler { filter, wrap, anisotropy }) =
            (Interface::sampler_binding(place), sampler);
        let settings = format!("{filter:?}, {wrap:?}, anisotropy {anisotropy}").to_lowercase();
        put!(text, "@group({group}) @binding({binding}) var {name}: sampler; // {settings}\n");
    }
}

fn host_values(text: &mut String, needs: &Needs, object: &str) {
    if !needs.host.is_empty() {
        text.push_str("    var host: Host;\n");
    }
    for &input in &needs.host {
        let name = input.name();
        put!(text, "    host.{name} = ");
        match input {
            _ if needs.passed.contains(&input) => {
                let rows = [0, 1, 2].map(|row| format!("in.host_{name}_{row}, ")).concat();
                put!(text, "transpose(mat4x4f({rows}vec4f(0.0, 0.0, 0.0, 1.0)))");
            }
            HostInput::WorldFromObject | HostInput::ObjectFromWorld => {
                put!(text, "objects[{object}].{name}")
            }
            HostInput::InstanceIndex => put!(text, "f32({object})"),
            HostInput::VertexIndex => text.push_str("f32(host_vertex)"),
            HostInput::FrontFacing => text.push_str("host_is_front"),
            _ => {
                let uniform = HostBinding::holding(input).map_or("scene", |one| one.variable().0);
                put!(text, "{uniform}.{name}");
            }
        }
        text.push_str(";\n");
    }
}

fn arguments(text: &mut String, program: &Program, names: &Names, needs: &Needs, instance: &str) {
    for (name, _) in body::parameters(program, names, needs) {
        text.extend([", ", if name == "selector" { instance } else { name }]);
    }
    text.push_str(");\n");
}
