//! Turns a graph into something that can be drawn. All of it runs off the window's thread.

use super::assets::{Assets, LoadedTexture, Model};
use super::cache::Cache;
use glam::{Mat4, Vec3};
use shadeloom_codegen::{Interface, PreviewOptions, Shader};
use shadeloom_graph::analysis::Fault;
use shadeloom_graph::edit::compose;
use shadeloom_graph::store::Bundle;
use shadeloom_graph::{
    Analysis, Blend, Environment, Graph, Material, MeshSource, ParameterName, Preview, Problem,
    Texture,
};
use shadeloom_render::{
    Batch, Clock, DEFAULT_BACKGROUND, Error, Format, GpuMesh, Look, Needs, Objects, Pipeline,
    Renderer, Stage, Style, Values, View, World,
};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

/// Thumbnails draw the mesh once for each node, so a larger one gives way to a sphere.
const MOST_THUMBNAIL_TRIANGLES: usize = 40_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Picture { wireframe: bool },
    Inspector,
}

impl Purpose {
    pub(super) fn format(self) -> Format {
        if self == Self::Inspector { Format::Exact } else { Format::Multisampled }
    }
}

pub(super) struct Job {
    pub(super) graph: Arc<Graph>,
    pub(super) analysis: Arc<Analysis>,
    pub(super) options: PreviewOptions,
    pub(super) purpose: Purpose,
}

/// Everything that a draw call needs.
pub(crate) struct Drawable {
    pub(crate) interface: Interface,
    pub(crate) model: Arc<Model>,
    pipeline: Pipeline,
    wireframe: Option<Pipeline>,
    pub(super) mesh: Arc<GpuMesh>,
    /// For an inspector's thumbnails: the quad, and the mesh or its stand-in.
    pub(super) thumbnail_meshes: Option<[Arc<GpuMesh>; 2]>,
    pub(super) values: Values,
    pub(super) stage: Arc<Stage>,
}

impl Drawable {
    /// `solid`, and after it the same with the wireframe, if there is one.
    pub(super) fn with_wireframe<'a>(&'a self, solid: Batch<'a>) -> Vec<Batch<'a>> {
        let wire = self.wireframe.as_ref().map(|pipeline| Batch { pipeline, ..solid });
        [solid].into_iter().chain(wire).collect()
    }

    /// Brings `world` up to date, with its scene drawn at `size`.
    pub(super) fn surround(
        &self,
        renderer: &Renderer,
        world: &mut World,
        preview: &Preview,
        (view, size): (View, [u32; 2]),
    ) {
        let background = preview.background.unwrap_or(DEFAULT_BACKGROUND);
        world.update(renderer, &self.stage, (&preview.lighting, background), (view, size));
    }

    pub(super) fn batch<'a>(
        &'a self,
        objects: &'a Objects,
        world: &'a World,
        view: View,
        clock: Clock,
    ) -> Batch<'a> {
        Batch {
            pipeline: &self.pipeline,
            values: &self.values,
            mesh: &self.mesh,
            bounds: self.model.bounds,
            objects,
            world,
            view,
            clock,
            cells: None,
        }
    }
}

/// The shader as it would be exported, with the graph that its source map refers to.
pub(crate) struct Code {
    pub(crate) shader: Shader,
    pub(crate) graph: Arc<Graph>,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub(super) drawable: Option<Drawable>,
    pub(super) code: Option<Arc<Code>>,
    pub(super) textures: Vec<(ParameterName, LoadedTexture)>,
    /// Problems beyond those of the analysis.
    pub(super) problems: Vec<Problem>,
}

pub(super) struct Builder {
    assets: Assets,
    pipelines: Cache<(String, Format, Style), Pipeline>,
    /// A software driver compiles at the first draw, and holds up the whole device while it does.
    /// Drawing first on a second device leaves the result in the driver's cache, and the window free.
    rehearsal: Option<OnceLock<Option<Box<Builder>>>>,
    pub(super) picture_compiles: AtomicUsize,
    pub(super) inspector_compiles: AtomicUsize,
}

impl Builder {
    pub(super) fn new(renderer: Renderer, bundle: Bundle) -> Self {
        Self::with_assets(Assets::new(renderer, bundle))
    }

    fn with_assets(assets: Assets) -> Self {
        Self {
            rehearsal: assets.renderer.is_software().then(OnceLock::new),
            assets,
            pipelines: Cache::new(48),
            picture_compiles: AtomicUsize::new(0),
            inspector_compiles: AtomicUsize::new(0),
        }
    }

    pub(super) fn build(&self, job: &Job) -> Outcome {
        let Job { graph, analysis, options, purpose } = job;
        let compiled = match purpose {
            Purpose::Picture { .. } => shadeloom_codegen::compile_preview(graph, analysis, options),
            Purpose::Inspector => {
                shadeloom_codegen::compile_inspector(graph, analysis, &options.live)
            }
        };
        let mut outcome = Outcome::default();
        if *purpose != Purpose::Inspector {
            let plain = PreviewOptions::default();
            let exported = if *options == plain {
                compiled.clone()
            } else {
                shadeloom_codegen::compile_preview(graph, analysis, &plain)
            };
            outcome.code =
                exported.ok().map(|shader| Arc::new(Code { shader, graph: graph.clone() }));
        }
        let drawable = match &compiled {
            Ok(shader) => self.prepare(job, shader, &mut outcome),
            Err(error) => Err(error.clone().into()),
        };
        match drawable {
            Ok(drawable) => outcome.drawable = Some(drawable),
            Err(Error::Graph(_)) if !analysis.problems().is_empty() => {}
            Err(Error::Graph(error)) => outcome.problems.extend(error.0),
            Err(other) => outcome
                .problems
                .push(Problem { node: None, fault: Fault::Other(other.to_string()) }),
        }
        outcome
    }

    fn prepare(
        &self,
        job: &Job,
        shader: &Shader,
        outcome: &mut Outcome,
    ) -> Result<Drawable, Error> {
        let (graph, renderer, interface) = (&*job.graph, &self.assets.renderer, &shader.interface);
        // A file that cannot be read is a problem, but no reason to show nothing.
        let mut report = |node, error: Error| {
            outcome.problems.push(Problem { node, fault: Fault::Other(error.to_string()) })
        };
        let model = self.assets.model(graph.preview.mesh.as_ref()).or_else(|error| {
            report(None, error);
            self.assets.model(None)
        })?;
        let mut textures = Vec::new();
        for (name, settings) in interface
            .textures
            .iter()
            .map(|slot| &slot.parameter)
            .zip(interface.texture_settings(graph))
        {
            let loaded = self.assets.texture(&settings).or_else(|error| {
                report(
                    name.as_ref().and_then(|name| compose::readers(graph, name).next().cloned()),
                    error,
                );
                self.assets.texture(&Texture { path: None, ..settings })
            })?;
            textures.push(loaded.gpu.clone());
            outcome.textures.extend(name.clone().map(|name| (name, loaded)));
        }

        let mut needs = Needs::new(interface, &graph.preview);
        match job.purpose {
            // The material's backdrop stays while one of its values is shown alone.
            Purpose::Picture { .. } => {
                let code = outcome.code.as_ref();
                needs.backdrop |= code.is_some_and(|code| {
                    Needs::new(&code.shader.interface, &graph.preview).backdrop
                });
            }
            // An inspector draws the scenery only to read it.
            Purpose::Inspector if !needs.scene => (needs.sky, needs.backdrop) = (false, false),
            Purpose::Inspector => {}
        }
        let stage = |environment: &_| self.assets.stage(needs, environment, model.bounds);
        let stage = stage(&graph.preview.lighting.environment).or_else(|error| {
            report(None, error);
            stage(&Environment::default())
        })?;

        let upload = |model: &Model| model.upload(renderer, &interface.attributes);
        let (material, wants_wireframe, thumbnail_meshes) = match job.purpose {
            Purpose::Picture { wireframe } => (shader.material, wireframe, None),
            Purpose::Inspector => {
                let shape = match model.mesh.triangles.len() > MOST_THUMBNAIL_TRIANGLES {
                    true => self.assets.model(Some(&MeshSource::Builtin(format!(
                        "sphere:radius={}",
                        model.sphere.1.min(1e6)
                    ))))?,
                    false => model.clone(),
                };
                let solid = Material {
                    blend: Blend::Opaque,
                    depth_write: true,
                    depth_test: true,
                    ..shader.material
                };
                (solid, false, Some([upload(&*self.assets.model(None)?)?, upload(&shape)?]))
            }
        };
        let values = Values::new(interface, graph, textures);
        let pipeline = |style| self.pipeline(job, shader, style);
        Ok(Drawable {
            interface: interface.clone(),
            pipeline: pipeline(Style::Solid(material))?,
            wireframe: wants_wireframe.then(|| pipeline(Style::Wire)).transpose()?,
            mesh: upload(&model)?,
            model,
            thumbnail_meshes,
            values,
            stage,
        })
    }

    fn pipeline(&self, job: &Job, shader: &Shader, style: Style) -> Result<Pipeline, Error> {
        let format = job.purpose.format();
        self.pipelines.get_or_make((shader.wgsl.clone(), format, style), || {
            let count = match job.purpose {
                Purpose::Picture { .. } => &self.picture_compiles,
                Purpose::Inspector => &self.inspector_compiles,
            };
            count.fetch_add(1, Ordering::Relaxed);
            // A rehearsal that fails costs only its speed.
            let _ = self.rehearsal().map(|rehearsal| rehearsal.draw_once(job, shader));
            self.assets.renderer.pipeline(shader, &job.graph, format, style)
        })
    }

    fn draw_once(&self, job: &Job, shader: &Shader) -> Result<(), Error> {
        let (renderer, drawable) =
            (&self.assets.renderer, self.prepare(job, shader, &mut Outcome::default())?);
        let quad = self.assets.model(None)?.upload(renderer, &shader.interface.attributes)?;
        renderer.checked(|| {
            let (objects, target) = (
                renderer.objects(&[Mat4::IDENTITY]),
                renderer.target([4, 4], job.purpose.format()),
            );
            let (mut world, view) = (World::default(), View::flat(Mat4::IDENTITY, Vec3::Z, [4, 4]));
            drawable.surround(renderer, &mut world, &job.graph.preview, (view, view.size));
            let solid =
                Batch { mesh: &quad, ..drawable.batch(&objects, &world, view, Clock::at(0.0)) };
            renderer.draw(&target, [0.0; 4], &drawable.with_wireframe(solid));
            renderer.display(&target, Look::Opaque);
        })?;
        renderer.finish()
    }

    fn rehearsal(&self) -> Option<&Builder> {
        let open = || {
            let renderer = Renderer::headless().ok().filter(Renderer::is_software)?;
            Some(Box::new(Self {
                rehearsal: None,
                pipelines: Cache::new(2),
                ..Self::with_assets(self.assets.for_device(renderer))
            }))
        };
        self.rehearsal.as_ref()?.get_or_init(open).as_deref()
    }
}
