//! Writes the module's `mod.rs`.

use super::fields::{Content, Field};
use super::images::Copied;
use super::state::{self, State};
use shadeloom_codegen::{BevyAttribute, BevyShaders, Interface, Name};
use shadeloom_graph::{Attribute, ColorSpace, Graph, TextureKind};

/// rustfmt's longest line.
const WIDTH: usize = 100;

pub(super) struct Module<'a> {
    pub(super) name: &'a Name,
    pub(super) graph: &'a Graph,
    pub(super) shaders: &'a BevyShaders,
    pub(super) fields: &'a [Field<'a>],
    pub(super) images: &'a [Copied],
}

impl Module<'_> {
    pub(super) fn text(&self) -> String {
        let state = State::of(self.shaders);
        let in_2d = self.shaders.wgsl_2d.as_ref().map(|_| self.in_2d(&state));
        [
            self.head(&state),
            self.structure(),
            self.methods(),
            self.in_3d(&state),
            in_2d.unwrap_or_default(),
            self.constants(),
        ]
        .concat()
    }

    fn material(&self) -> String {
        format!("{}Material", self.name.capitalised())
    }

    fn parameters(&self) -> impl Iterator<Item = &Field<'_>> {
        self.fields.iter().filter(|field| field.parameter.is_some())
    }

    fn head(&self, state: &State) -> String {
        let (prefix, material) = (self.name.capitalised(), self.material());
        let title = match &*self.graph.name {
            "" => quoted(&self.name.to_string()),
            title => quoted(title),
        };
        let needs_depth = when(state.reads_scene_depth, "//! Its camera needs a `DepthPrepass`.\n");
        let images = when(!self.images.is_empty(), "mod images;\n");
        format!(
            "//! The graph {title}, for Bevy 0.19.
//!
//! Made with Shadeloom, whose next export replaces this folder's files.
//! Add [`{prefix}Plugin`] after Bevy's own plugins, and then meshes can use [`{material}`].
{needs_depth}
// An app seldom uses all of this, and the numbers are the graph's.
#![allow(dead_code, clippy::approx_constant, clippy::derivable_impls)]

mod bindings;
{images}pub mod mesh;
mod pipeline;

use bevy::mesh::{{MeshVertexAttribute, MeshVertexBufferLayoutRef}};
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::shader::ShaderRef;

type Exported = {material};
"
        )
    }

    fn structure(&self) -> String {
        let (mut members, mut defaults) = (String::new(), Vec::new());
        for field in self.parameters() {
            let (name, [ty, default, _]) = (&field.name, field.rust());
            members += &format!("    /// {}.\n    pub {name}: {ty},\n", describe(field));
            defaults.push(format!("{name}: {default}"));
        }
        let members = if members.is_empty() { members } else { format!("\n{members}") };
        let defaults = match &defaults[..] {
            [] => "Self {}".into(),
            all => list("        Self { ", all, " }", "        ").trim_start().to_owned(),
        };
        format!(
            "
/// The graph's parameters. Its `default()` has the values that they have in the graph.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct {0} {{{members}}}

impl Default for {0} {{
    fn default() -> Self {{
        {defaults}
    }}
}}
",
            self.material()
        )
    }

    fn methods(&self) -> String {
        let (mut statements, mut images, mut length) = (String::new(), Vec::new(), 1);
        for field in self.fields {
            let [_, default, numbers] = field.rust();
            match field.content {
                Content::Value { default, start, .. } => {
                    length = start + default.numbers().len();
                    statements += &match default.numbers() {
                        [_] => format!("        numbers[{start}] = {numbers};\n"),
                        _ => format!(
                            "        numbers[{start}..{length}].copy_from_slice(&{numbers});\n"
                        ),
                    };
                }
                _ if field.parameter.is_some() => images.push(format!("self.{}.id()", field.name)),
                _ => images.push(format!("{default}.id()")),
            }
        }
        let length = length.next_multiple_of(4);
        let uniforms = match &*statements {
            "" => format!("[0.0; {length}]"),
            _ => format!("let mut numbers = [0.0; {length}];\n{statements}        numbers"),
        };
        let added: Vec<_> = self.prepared().map(|one| one.name().replace('_', " ")).collect();
        let added = if added.is_empty() { "nothing, for now".into() } else { added.join(", ") };
        format!(
            "
impl {material} {{
    /// Adds what the graph reads and a mesh may lack: {added}.
    pub fn prepare_mesh(mesh: impl Into<Mesh>) -> Mesh {{
        mesh::prepare(mesh.into())
    }}

    /// The shader's `Parameters`.
    fn uniforms(&self) -> [f32; {length}] {{
        {uniforms}
    }}

    fn images(&self) -> [AssetId<Image>; {count}] {{
{images}
    }}
}}
",
            material = self.material(),
            count = images.len(),
            images = list("        [", &images, "]", "        "),
        )
    }

    /// The plugin for the shader `file`, where `component` holds the material.
    fn plugin(&self, [suffix, file, plugin, component]: [&str; 4], summary: &str) -> String {
        let (prefix, material) = (self.name.capitalised(), self.material());
        let images = when(!self.images.is_empty(), "        images::add(app);\n");
        let unculled = format!(
            "        // The graph moves vertices, so a mesh's box no longer says where it is.
        use bevy::camera::visibility::NoFrustumCulling;
        app.register_required_components::<{component}<Exported>, NoFrustumCulling>();\n"
        );
        format!(
            "
/// Lets {summary} meshes use [`{material}`].
pub struct {prefix}{suffix};

impl Plugin for {prefix}{suffix} {{
    fn build(&self, app: &mut App) {{
        pipeline::embed(app, {file:?}, include_bytes!({file:?}));
{images}        app.add_plugins({plugin}::<Exported>::default());
{unculled}    }}
}}
",
            unculled = when(self.shaders.displaces, &unculled),
        )
    }

    fn in_3d(&self, state: &State) -> String {
        let file = format!("{}.wgsl", self.name);
        let stages = ["vertex", "fragment", "prepass_vertex", "prepass_fragment"];
        let &State { alpha_mode, reads_scene_color, has_prepass, casts_shadows, .. } = state;
        format!(
            "{plugin}
impl Material for {material} {{
{shaders}    fn alpha_mode(&self) -> AlphaMode {{
        AlphaMode::{alpha_mode}
    }}

    fn reads_view_transmission_texture(&self) -> bool {{
        {reads_scene_color}
    }}

    fn enable_prepass() -> bool {{
        {has_prepass}
    }}

    fn enable_shadows() -> bool {{
        {casts_shadows}
    }}

    fn specialize(
        _: &bevy::pbr::MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: bevy::pbr::MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {{
        descriptor.primitive.cull_mode = {cull};
        pipeline::specialize(descriptor, layout, INPUTS)
    }}
}}
",
            plugin =
                self.plugin(["Plugin", &file, "bevy::pbr::MaterialPlugin", "MeshMaterial3d"], "3D"),
            material = self.material(),
            shaders = shader_functions(&stages, &file),
            cull = state::cull(self.shaders.shader.material.cull),
        )
    }

    fn in_2d(&self, state: &State) -> String {
        let file = format!("{}_2d.wgsl", self.name);
        let names = ["Plugin2d", &file, "bevy::sprite_render::Material2dPlugin", "MeshMaterial2d"];
        format!(
            "{plugin}
impl bevy::sprite_render::Material2d for {material} {{
{shaders}    fn alpha_mode(&self) -> bevy::sprite_render::AlphaMode2d {{
        bevy::sprite_render::AlphaMode2d::{alpha_mode}
    }}

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: bevy::sprite_render::Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {{
        pipeline::specialize(descriptor, layout, INPUTS_2D)
    }}
}}
",
            plugin = self.plugin(names, "2D"),
            material = self.material(),
            shaders = shader_functions(&["vertex", "fragment"], &file),
            alpha_mode = state.alpha_mode_2d,
        )
    }

    /// The attributes that the mesh helper adds.
    fn prepared(&self) -> impl Iterator<Item = BevyAttribute> {
        use Attribute::{Normal, Tangent};
        // The list for 2D has all that the graph reads, and no more.
        let all = self.shaders.attributes_2d.iter().copied();
        all.filter(|attribute| match attribute {
            BevyAttribute::Common(one) => one.is_per_triangle() || matches!(one, Normal | Tangent),
            carried => self.shaders.wgsl_2d.is_some() || self.shaders.attributes.contains(carried),
        })
    }

    fn constants(&self) -> String {
        let (material, interface) = (self.shaders.shader.material, &self.shaders.shader.interface);
        let mut text = format!(
            "\nconst BLEND: Option<BlendState> = {};\nconst DEPTH_WRITE: bool = {};\n\
             const DEPTH_COMPARE: CompareFunction = CompareFunction::{};\n\n",
            state::blend(material.blend),
            material.depth_write,
            if material.depth_test { "GreaterEqual" } else { "Always" },
        );
        let mut constant = |declaration: &str, items: Vec<String>| {
            text += &slice_constant(declaration, &items);
        };
        let inputs =
            |attributes: &[BevyAttribute]| attributes.iter().map(|&one| input(one)).collect();
        constant("INPUTS: &[pipeline::Input]", inputs(&self.shaders.attributes));
        if self.shaders.wgsl_2d.is_some() {
            constant("INPUTS_2D: &[pipeline::Input]", inputs(&self.shaders.attributes_2d));
        }
        constant("PREPARED: &[MeshVertexAttribute]", self.prepared().map(attribute).collect());

        let (mut bindings, mut samplers) = (Vec::new(), Vec::new());
        for (place, slot) in interface.textures.iter().enumerate() {
            let (texture, sampler) = Interface::texture_bindings(place);
            let shape = match slot.texture.kind {
                TextureKind::Flat => "D2",
                TextureKind::Array => "D2Array",
                TextureKind::Volume => "D3",
                TextureKind::Cube => "Cube",
            };
            bindings.push(format!("({texture}, TextureViewDimension::{shape})"));
            samplers.push(state::sampling(sampler, slot.texture.sampler()));
        }
        for (place, &sampler) in interface.samplers.iter().enumerate() {
            samplers.push(state::sampling(Interface::sampler_binding(place), sampler));
        }
        constant("TEXTURE_BINDINGS: &[(u32, TextureViewDimension)]", bindings);
        constant("SAMPLERS: &[bindings::Sampling]", samplers);
        if !self.images.is_empty() {
            constant("IMAGES: &[images::Source]", self.images.iter().map(source).collect());
        }
        text
    }
}

fn when(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

/// Users' text for a doc comment: on one line, and inert in Markdown.
fn quoted(text: &str) -> String {
    format!("`{}`", format!("{text:?}").replace('`', "\\u{60}"))
}

fn describe(field: &Field) -> String {
    let name = quoted(field.parameter.map_or("", |name| name));
    match field.content {
        Content::Value { range: Some([low, high]), .. } => {
            format!("{name}, usually from {low} to {high}")
        }
        Content::Value { .. } => name,
        Content::Texture { texture, .. } => {
            let shape = match texture.kind {
                TextureKind::Flat => "an image",
                TextureKind::Array => "an array of images",
                TextureKind::Volume => "a 3D image",
                TextureKind::Cube => "six square layers",
            };
            let meaning = match texture.color_space {
                ColorSpace::Srgb => "colours",
                ColorSpace::Linear => "data, so load yours with `is_srgb` off",
            };
            format!("{name}: {shape} of {meaning}")
        }
    }
}

/// `items` between `start` and `end`: on one line if they fit, or else each on its own.
fn list(start: &str, items: &[String], end: &str, indent: &str) -> String {
    let line = format!("{start}{}{end}", items.join(", "));
    if line.len() <= WIDTH && !line.contains('\n') {
        return line;
    }
    let lines =
        items.iter().map(|item| format!("\n{item},").replace('\n', &format!("\n{indent}    ")));
    format!("{}{}\n{indent}{}", start.trim_end(), lines.collect::<String>(), end.trim_start())
}

/// A constant slice, broken into lines as rustfmt would.
fn slice_constant(declaration: &str, items: &[String]) -> String {
    let (start, value) = (format!("const {declaration} ="), format!("&[{}];", items.join(", ")));
    let fits_after = |length: usize| length + value.len() <= WIDTH && !value.contains('\n');
    match items {
        _ if fits_after(start.len() + 1) => format!("{start} {value}\n"),
        _ if fits_after(4) => format!("{start}\n    {value}\n"),
        [_] => format!("{start} {value}\n"),
        _ => list(&format!("{start} &["), items, "];\n", ""),
    }
}

fn shader_functions(stages: &[&str], file: &str) -> String {
    let function = |stage| {
        format!(
            "    fn {stage}_shader() -> ShaderRef {{\n        pipeline::shader({file:?})\n    }}\n\n"
        )
    };
    stages.iter().map(function).collect()
}

/// A `MeshVertexAttribute`.
fn attribute(attribute: BevyAttribute) -> String {
    use Attribute::*;
    let name = attribute.name().to_uppercase().replace("UV", "UV_");
    match attribute {
        BevyAttribute::Common(Position | Normal | Color | Uv0 | Uv1 | Tangent) => {
            format!("Mesh::ATTRIBUTE_{name}")
        }
        _ => format!("mesh::{name}"),
    }
}

fn input(one: BevyAttribute) -> String {
    format!("({}, {}, \"HAS_{}\")", attribute(one), one.location(), one.name().to_uppercase())
}

fn source(Copied { file, format, dimension, size }: &Copied) -> String {
    let file = file.as_ref().map_or("&[]".into(), |(path, _)| format!("include_bytes!({path:?})"));
    format!(
        "images::Source {{\n    file: {file},\n    format: TextureFormat::{format},\n    \
         dimension: TextureDimension::{dimension},\n    size: {size:?},\n}}"
    )
}
