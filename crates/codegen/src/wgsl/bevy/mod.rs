//! Shaders for Bevy, in naga_oil's dialect: the host-neutral body in a wrapper for 3D, which also
//! serves the prepass and shadows, and in another for 2D.
//!
//! Bevy's items are named by their whole paths. An `#import` would rename the graph's own
//! identifiers wherever they matched.

mod reach;
mod wrapper;

use super::{Ends, write_with};
use crate::Shader;
use crate::ir::Op;
use crate::program::Program;
use shadeloom_graph::{Attribute, HostInput, Problem};
use wrapper::Pipeline;

/// A graph compiled for Bevy.
#[derive(Clone, Debug)]
pub struct BevyShaders {
    /// The shader of a `Material`, for every pass.
    pub shader: Shader,
    /// The shader of a `Material2d`, unless the graph is lit.
    pub wgsl_2d: Option<String>,
    /// The vertex attributes that `shader` reads where a mesh has them.
    pub attributes: Vec<BevyAttribute>,
    /// Those that `wgsl_2d` reads.
    pub attributes_2d: Vec<BevyAttribute>,
    /// Whether the graph moves vertices.
    pub displaces: bool,
    /// Whether it drops pixels.
    pub clips: bool,
    /// Whether the light or the scene decides which, so that a prepass cannot tell.
    pub clips_by_scene: bool,
}

/// A vertex attribute of a Bevy mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BevyAttribute {
    /// One that every host has.
    Common(Attribute),
    /// A host value that Bevy does not give shaders, so that each vertex carries it.
    Carried(HostInput),
}

impl BevyAttribute {
    /// Its name in lower case. Where a mesh has it, `HAS_` and this in capitals must be defined.
    pub fn name(self) -> &'static str {
        match self {
            Self::Common(attribute) => attribute.name(),
            Self::Carried(input) => input.name(),
        }
    }

    /// Its `@location`. The indices and weights of joints are at 14 and 15.
    pub fn location(self) -> u32 {
        match self {
            Self::Common(attribute) => attribute.location(),
            Self::Carried(HostInput::BoundsMin) => 11,
            Self::Carried(HostInput::BoundsMax) => 12,
            Self::Carried(_) => 13,
        }
    }

    fn wgsl_type(self) -> &'static str {
        match self {
            Self::Common(attribute) => attribute.ty().wgsl(),
            Self::Carried(input) => input.ty().wgsl(),
        }
    }
}

pub(crate) fn write(program: Program) -> Result<BevyShaders, Problem> {
    reach::check_vertex_stage(&program)?;
    let [attributes, attributes_2d] =
        [Pipeline::Mesh3d, Pipeline::Mesh2d].map(|pipeline| pipeline.attributes(&program));
    let (displaces, clips) = (displaces(&program), program.clip.is_some());
    let clips_by_scene = reach::clips_by_scene(&program);

    let mut wgsl_2d = None;
    let shader = write_with(program, Ends::Stages, |text, program, names| {
        defuse(text);
        if !program.interface.host_functions.iter().any(|function| function.shades()) {
            wrapper::write(wgsl_2d.insert(text.clone()), program, names, Pipeline::Mesh2d);
        }
        wrapper::write(text, program, names, Pipeline::Mesh3d);
    });
    let wgsl = unmarked(shader.wgsl);
    Ok(BevyShaders {
        shader: Shader { wgsl, source_map: Default::default(), ..shader },
        wgsl_2d: wgsl_2d.map(unmarked),
        attributes,
        attributes_2d,
        displaces,
        clips,
        clips_by_scene,
    })
}

fn displaces(program: &Program) -> bool {
    program.vertex.function[program.position].op != Op::Attribute(Attribute::Position)
}

/// naga_oil acts on paths even in comments, which are the only place where a body can have one.
fn defuse(body: &mut String) {
    while body.contains("::") {
        *body = body.replace("::", ": :");
    }
}

/// naga_oil refuses a shader that holds the marks that it puts on imported names.
fn unmarked(wgsl: String) -> String {
    if wgsl.contains("X_naga_oil_") { wgsl.replace("X_naga_oil_", "X_naga_oil0_") } else { wgsl }
}
