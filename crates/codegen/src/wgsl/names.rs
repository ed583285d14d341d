//! The names at module scope, and what each stage's function takes.

use crate::ir::{Code, Id, Op, Owner, Part};
use crate::namer::Namer;
use crate::program::{Program, StageProgram};
use crate::{FRAGMENT_ENTRY, VERTEX_ENTRY};
use shadeloom_graph::library::{ItemId, Piece};
use shadeloom_graph::{HostInput, IndexMap, Library, Type};
use smol_str::SmolStr;
use std::borrow::Cow;

/// The names that the body and the wrapper spell out.
const FIXED: &[&str] = &[
    "Mesh",
    "Varyings",
    "Host",
    "Parameters",
    "Scene",
    "Object",
    "mesh",
    "in",
    "out",
    "host",
    "params",
    "scene",
    "objects",
    "live",
    "selector",
    "instance",
    "material_vertex",
    "material_pixel",
    VERTEX_ENTRY,
    FRAGMENT_ENTRY,
];

pub(super) struct Names {
    pub(super) module: Namer,
    /// The members of `Parameters`.
    pub(super) uniforms: Vec<SmolStr>,
    /// Each texture with its sampler.
    pub(super) textures: Vec<(SmolStr, SmolStr)>,
    /// The members of `Varyings`, by the vertex stage's value.
    pub(super) varyings: IndexMap<Id, SmolStr>,
    /// The library's functions and structs in use, each after those it needs.
    pub(super) items: IndexMap<(ItemId, Type), SmolStr>,
    pub(super) vertex: Needs,
    pub(super) pixel: Needs,
}

/// What a stage reads from outside.
#[derive(Default)]
pub(super) struct Needs {
    pub(super) host: Vec<HostInput>,
    pub(super) uniforms: bool,
    /// Places in [`Names::textures`].
    pub(super) textures: Vec<usize>,
}

impl Needs {
    /// Whether the stage must know which instance it is drawing.
    pub(super) fn instance(&self) -> bool {
        self.host.iter().any(|input| !matches!(input, HostInput::Time | HostInput::CameraPosition))
    }
}

impl Names {
    pub(super) fn new(program: &Program) -> Self {
        let mut module = Namer::module(FIXED);
        let textures = program.interface.textures.iter().map(|name| {
            let texture = module.take(name.as_deref().unwrap_or("white"));
            let sampler = module.take(&format!("{texture}_sampler"));
            (texture, sampler)
        });
        let textures = textures.collect();
        let mut members = Namer::members(&[]);
        let uniforms = program.interface.uniforms.iter().map(|uniform| members.take(&uniform.name));

        let mut names = Self {
            module,
            uniforms: uniforms.collect(),
            textures,
            varyings: varyings(program),
            items: IndexMap::default(),
            vertex: Needs::default(),
            pixel: Needs::default(),
        };
        names.vertex = names.survey(&program.vertex, program.analysis.library());
        names.pixel = names.survey(&program.pixel, program.analysis.library());
        names
    }

    fn survey(&mut self, stage: &StageProgram, library: &Library) -> Needs {
        let mut needs = Needs::default();
        for op in stage.live_ops() {
            match op {
                Op::Host(input) => needs.host.push(input),
                Op::Uniform(_) => needs.uniforms = true,
                Op::Texture(place) | Op::Sampler(place) => needs.textures.push(place as usize),
                Op::Code(Code(template), generic) if template.calls_items => {
                    self.add_items(&template.pieces, generic, library);
                }
                _ => {}
            }
        }
        needs.host.sort();
        needs.textures.sort();
        needs.textures.dedup();
        needs
    }

    /// Names the items among `pieces`. It recurses only as deep as the library's functions call.
    fn add_items(&mut self, pieces: &[Piece], generic: Type, library: &Library) {
        for piece in pieces {
            let &Piece::Item(id) = piece else { continue };
            let (key, item) = (item_key(library, id, generic), library.item(id));
            if !self.items.contains_key(&key) {
                // The first two pieces are its keyword and its own name.
                self.add_items(&item.pieces[2..], generic, library);
                let name = match item.is_generic {
                    true => self.module.take(&format!("{}_{generic}", item.name)),
                    false => self.module.take(&item.name),
                };
                self.items.insert(key, name);
            }
        }
    }

    /// Writes a piece that is not a hole.
    #[inline]
    pub(super) fn write_piece(
        &self,
        text: &mut String,
        piece: &Piece,
        generic: Type,
        library: &Library,
    ) {
        match piece {
            Piece::Text(piece) => text.push_str(piece),
            Piece::Generic => text.push_str(generic.wgsl()),
            Piece::Splat(number) if generic == Type::Float => text.push_str(number),
            Piece::Splat(number) => text.extend([generic.wgsl(), "(", number, ")"]),
            Piece::Item(id) => text.push_str(&self.items[&item_key(library, *id, generic)]),
            Piece::Hole(_) => unreachable!("the caller fills holes"),
        }
    }
}

fn item_key(library: &Library, id: ItemId, generic: Type) -> (ItemId, Type) {
    (id, if library.item(id).is_generic { generic } else { Type::Float })
}

fn varyings(program: &Program) -> IndexMap<Id, SmolStr> {
    let mut members = Namer::members(&["position", "instance", "inspected"]);
    let name = |&id: &Id| {
        let instruction = &program.pixel.function[id];
        let Op::Varying(from) = instruction.op else { unreachable!("only varyings are listed") };
        let wanted = match (program.vertex.function[from].op, instruction.owner) {
            (Op::Attribute(shadeloom_graph::Attribute::Position), _) => "mesh_position".into(),
            (Op::Attribute(attribute), _) => attribute.name().into(),
            (_, Some(owner)) if from != program.position => value_name(program, owner),
            _ => "displaced_position".into(),
        };
        (from, members.take(&wanted))
    };
    program.varyings.iter().map(name).collect()
}

/// Whether someone chose a name for the node, so that its value is worth a line of its own.
#[inline]
pub(super) fn is_named(program: &Program, owner: Owner) -> bool {
    let (id, node) = program.graph.at(owner.node);
    !node.label.is_empty() || id.stem() != &*node.ty
}

/// The name that a value would like: its node's label or id, and its output where there are several.
#[inline]
pub(super) fn value_name<'a>(program: &Program<'a, '_>, owner: Owner) -> Cow<'a, str> {
    let (id, node) = program.graph.at(owner.node);
    let name =
        if node.label.is_empty() { id.stem().into() } else { Cow::from(node.label.to_lowercase()) };
    match (owner.part, program.analysis.node(owner.node).def) {
        (Part::Step { body, step }, Some(def)) if !is_named(program, owner) => {
            def.bodies[usize::from(body)].steps[usize::from(step)].name.to_string().into()
        }
        (Part::Output(place), Some(def)) => {
            match &*def.outputs[usize::from(place)].name {
                // These say only what the type already does.
                "vec2" | "vec3" | "vec4" => name,
                port if is_named(program, owner) => format!("{name}_{port}").into(),
                port => port.to_owned().into(),
            }
        }
        _ => name,
    }
}
