//! One picture of a graph, from compiling to pixels.

use crate::{Batch, Camera, Crowd, Error, Format, Lens, Look, Renderer, Style, Values, View};
use crate::{Clock, Needs, World, load_environment, load_image, load_mesh};
use crate::{GpuMesh, Objects, Pipeline, Target};
use glam::{Mat4, Vec3};
use shadeloom_codegen::Shader;
use shadeloom_graph::{Blend, Cull, Graph, Library, Texture, store::Bundle};
use shadeloom_graph::{Edit, InputRef, library::Role};
use shadeloom_media::{Environment, Mesh, Slices};
use std::sync::Arc;

/// The background of a graph that names none, as linear RGBA.
pub const DEFAULT_BACKGROUND: [f32; 4] = [0.004, 0.0045, 0.006, 1.0];

/// How the scene is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// From the graph's preview camera, or else from a three-quarter view of the whole mesh.
    Automatic(Lens),
    /// From this camera.
    Camera(Camera),
    /// As a bake: the quad fills the picture and is not moved. Nodes that read the camera see it
    /// at this position.
    Flat(Vec3),
}

/// What to draw, beyond what the graph's own preview says.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The width and height in pixels.
    pub size: [u32; 2],
    /// Whether to take four samples for each pixel. A bake never does.
    pub multisampled: bool,
    /// Seconds.
    pub time: f32,
    /// In place of the graph's. A bake without one holds the material's own colour and alpha.
    pub background: Option<[f32; 4]>,
    /// How the scene is seen.
    pub framing: Framing,
    /// The object's transform.
    pub transform: Mat4,
    /// The copies of the object.
    pub crowd: Crowd,
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            size: [512, 512],
            multisampled: true,
            time: 0.0,
            background: None,
            framing: Framing::Automatic(Lens::default()),
            transform: Mat4::IDENTITY,
            crowd: Crowd::SINGLE,
        }
    }
}

/// A picture's shader, mesh and images. Making it finds every fault of the input, with no GPU.
pub struct Scene<'a> {
    picture: &'a Picture,
    graph: Graph,
    shader: Shader,
    mesh: Mesh,
    images: Vec<(Slices, Texture)>,
    needs: Needs,
    environment: Option<Environment>,
}

impl Picture {
    /// Compiles `graph` and loads its assets.
    pub fn prepare<'a>(
        &'a self,
        graph: &Graph,
        library: &Library,
        bundle: Bundle,
    ) -> Result<Scene<'a>, Error> {
        let (mut graph, mut shader) = (graph.clone(), shadeloom_codegen::compile(graph, library)?);
        if let Framing::Flat(_) = self.framing {
            graph = unmoved(&graph, library);
            let preview = &mut graph.preview;
            (preview.mesh, preview.backdrop) = (None, Some(false));
            preview.lighting.show_environment = false;
            shader = shadeloom_codegen::compile(&graph, library)?;
        }
        let load = |texture: Texture| Ok((load_image(&texture, bundle)?, texture));
        let images =
            shader.interface.texture_settings(&graph).map(load).collect::<Result<_, Error>>()?;
        let mesh = load_mesh(graph.preview.mesh.as_ref(), bundle)?;
        let needs = Needs::new(&shader.interface, &graph.preview);
        let load = || load_environment(&graph.preview.lighting.environment, bundle);
        let environment = needs.environment().then(load).transpose()?;
        Ok(Scene { picture: self, graph, shader, mesh, images, needs, environment })
    }
}

/// The graph with nothing linked to its output's position.
fn unmoved(graph: &Graph, library: &Library) -> Graph {
    let outputs = graph
        .nodes
        .iter()
        .filter(|(_, node)| library.get(&node.ty).is_some_and(|def| def.role == Role::Output));
    let edits = outputs.map(|(id, _)| Edit::Reset(InputRef::new(id, "position"))).collect();
    Edit::Batch(edits).apply(graph, library).expect("the nodes exist")
}

impl Scene<'_> {
    /// Draws the picture, and returns its sRGB-encoded RGBA bytes.
    pub fn draw(&self, renderer: &Renderer) -> Result<Vec<u8>, Error> {
        let uploaded = self.upload(renderer)?;
        let readback = renderer.checked(|| {
            uploaded.draw(self.picture.time);
            renderer.display(&uploaded.target, Look::Transparent);
            renderer.read_picture(&uploaded.target)
        })?;
        readback.wait()
    }

    /// Puts all that the picture needs on the GPU.
    pub fn upload<'r>(&self, renderer: &'r Renderer) -> Result<Uploaded<'r>, Error> {
        let Self { picture, graph, shader, mesh, images, needs, environment } = self;
        let is_flat = matches!(picture.framing, Framing::Flat(_));
        let format =
            if picture.multisampled && !is_flat { Format::Multisampled } else { Format::Plain };
        let mut material = shader.material;
        let mut background =
            picture.background.or(graph.preview.background).unwrap_or(DEFAULT_BACKGROUND);
        if is_flat {
            material.cull = Cull::None;
            if picture.background.is_none() {
                (material.blend, background) = (Blend::Opaque, [0.0; 4]);
            }
        }
        let pipeline = renderer.pipeline(shader, graph, format, Style::Solid(material))?;

        let (sphere, bounds) = (mesh.bounding_sphere(), mesh.bounds());
        let view = self.view((picture.transform.transform_point3(sphere.0), sphere.1));
        let transforms: Vec<_> =
            picture.crowd.transforms(sphere.1).iter().map(|&own| own * picture.transform).collect();
        renderer.checked(|| {
            let textures =
                images.iter().map(|(image, settings)| renderer.texture(image, settings)).collect();
            let environment = environment.as_ref().map(|blurred| renderer.environment(blurred));
            let stage = Arc::new(renderer.stage(*needs, environment, bounds, format));
            let mut world = World::default();
            world.update(
                renderer,
                &stage,
                (&graph.preview.lighting, background),
                (view, view.size),
            );
            Uploaded {
                renderer,
                target: renderer.target(picture.size, format),
                pipeline,
                values: Values::new(&shader.interface, graph, textures),
                mesh: renderer.mesh(mesh, &shader.interface.attributes),
                objects: renderer.objects(&transforms),
                bounds,
                world,
                view,
            }
        })
    }

    fn view(&self, sphere: (Vec3, f32)) -> View {
        let Picture { size: size @ [width, height], framing, transform, crowd, .. } = *self.picture;
        let aspect = width as f32 / height as f32;
        match framing {
            Framing::Flat(position) => View::flat(transform, position, size),
            Framing::Camera(camera) => camera.view(size),
            Framing::Automatic(lens) => {
                Camera::for_preview(&self.graph.preview, sphere, crowd, lens, aspect).view(size)
            }
        }
    }
}

/// A [`Scene`] on the GPU, which can be drawn at any time.
pub struct Uploaded<'r> {
    /// What it is drawn into.
    pub target: Target,
    renderer: &'r Renderer,
    pipeline: Pipeline,
    values: Values,
    mesh: GpuMesh,
    objects: Objects,
    bounds: [Vec3; 2],
    world: World,
    view: View,
}

impl Uploaded<'_> {
    /// Draws the scene as it is after `time` seconds.
    pub fn draw(&self, time: f32) {
        let Self { target, renderer, pipeline, values, mesh, objects, bounds, world, view } = self;
        let (bounds, view, clock) = (*bounds, *view, Clock::at(time));
        let batch =
            Batch { pipeline, values, mesh, objects, bounds, world, view, clock, cells: None };
        renderer.draw_in(target, world, &[batch]);
    }
}
