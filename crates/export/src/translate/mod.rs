//! The targets that naga translates the WGSL into: GLSL, HLSL, MSL and SPIR-V.
//!
//! None of them changes the position that the host's own matrix gives, and none adds the bounds
//! checks and loop guards with which a browser protects itself from strangers' shaders.

mod combine;
mod glsl;
mod header;
mod hlsl;
mod msl;
mod rename;
mod resources;
mod spirv;

use crate::{Error, Export, Files};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};
use resources::Resource;
use shadeloom_codegen::{FRAGMENT_ENTRY, Shader, VERTEX_ENTRY};
use shadeloom_graph::analysis::Fault;
use shadeloom_graph::{Graph, Problem};

const ENTRY_POINTS: [(ShaderStage, &str); 2] =
    [(ShaderStage::Vertex, VERTEX_ENTRY), (ShaderStage::Fragment, FRAGMENT_ENTRY)];

/// A compiled graph on its way into another language.
struct Source<'a> {
    graph: &'a Graph,
    shader: Shader,
    language: &'static str,
}

impl Source<'_> {
    /// A refusal, which blames the node that wrote `span` of the WGSL.
    fn refuse_at(&self, span: naga::Span, reason: impl std::fmt::Display) -> Error {
        let node = span.to_range().and_then(|range| self.shader.source_map.node_at(range.start));
        Error::from(Problem {
            node: node.map(|index| self.graph.at(index).0.clone()),
            fault: Fault::Other(format!("this cannot be written in {}: {reason}", self.language)),
        })
    }

    fn refuse(&self, reason: impl std::fmt::Display) -> Error {
        self.refuse_at(naga::Span::UNDEFINED, reason)
    }

    fn parse(&self, wgsl: &str) -> Result<Module, Error> {
        naga::front::wgsl::parse_str(wgsl).map_err(|error| self.refuse(error))
    }

    /// Drops what no entry point reaches, and works out what naga's writers need to know.
    fn prepare(&self, module: &mut Module) -> Result<ModuleInfo, Error> {
        naga::compact::compact(module, naga::compact::KeepUnused::No);
        let mut validator = Validator::new(ValidationFlags::empty(), Capabilities::default());
        validator.validate(module).map_err(|error| self.refuse(error))
    }

    fn resources(&self, module: &Module) -> Vec<Resource> {
        resources::of(module, &self.shader.interface)
    }
}

impl<'a> Export<'a> {
    fn source(self, language: &'static str) -> Result<(Source<'a>, Module), Error> {
        let (shader, module) = self.shader()?;
        Ok((Source { graph: self.graph, shader, language }, module))
    }

    pub(crate) fn glsl(self) -> Result<Files, Error> {
        let (source, module) = self.source("GLSL")?;
        Ok(self.folder(["vert", "frag"].into_iter().zip(glsl::write(&source, module)?)))
    }

    pub(crate) fn hlsl(self) -> Result<Files, Error> {
        let (source, module) = self.source("HLSL")?;
        Ok(self.folder([("hlsl", hlsl::write(&source, module)?)]))
    }

    pub(crate) fn msl(self) -> Result<Files, Error> {
        let (source, _) = self.source("MSL")?;
        Ok(self.folder([("metal", msl::write(&source)?)]))
    }

    pub(crate) fn spirv(self) -> Result<Files, Error> {
        let (source, module) = self.source("SPIR-V")?;
        Ok(Files::one(spirv::write(&source, module)?))
    }

    fn folder(self, texts: impl IntoIterator<Item = (&'static str, String)>) -> Files {
        let mut files = Files::default();
        for (extension, text) in texts {
            files.add(format!("{}.{extension}", self.name()), text);
        }
        files
    }
}
