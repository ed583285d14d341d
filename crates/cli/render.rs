//! `shadeloom render`

use crate::arguments::{RenderOptions, Samples};
use crate::{EXAMPLES, failure, open, write};
use anyhow::{Context, Result, anyhow};
use clap::error::ErrorKind;
use glam::{Mat4, Quat, Vec3};
use shadeloom_graph::{Graph, Library, Parameter, Suggestion};
use shadeloom_render::{Camera, Crowd, Error, Framing, Lens, Picture, Renderer};

pub fn run(options: RenderOptions) -> Result<()> {
    if options.flat && options.mesh.as_ref().is_some_and(|mesh| mesh != "quad") {
        clap::Error::raw(
            ErrorKind::ArgumentConflict,
            "--flat always draws the quad; leave out --mesh\n",
        )
        .exit();
    }
    let name = &options.graph;
    let mut graph = open(name)?;
    for assignment in &options.set {
        set(&mut graph, assignment)
            .with_context(|| format!("{}: --set {assignment}", name.display()))?;
    }
    graph.preview.mesh = options.mesh.clone().map(Into::into).or(graph.preview.mesh);

    let explain = |error| match error {
        Error::Graph(error) => failure(name, &error.0),
        other => anyhow!("{}: {other}", name.display()),
    };
    let picture = picture(&options);
    let scene = picture.prepare(&graph, Library::builtin(), EXAMPLES).map_err(explain)?;
    let pixels = scene.draw(&Renderer::headless()?).map_err(explain)?;
    write(name, &graph, &options.output, &shadeloom_media::image::encode_png(picture.size, &pixels))
}

fn set(graph: &mut Graph, assignment: &str) -> Result<()> {
    // A parameter's name may itself hold `=`, and so may a path.
    let mut splits =
        assignment.match_indices('=').map(|(at, _)| (&assignment[..at], &assignment[at + 1..]));
    let Some((name, text)) = splits.rfind(|(name, _)| graph.parameters.contains_key(*name)) else {
        let name = assignment.split('=').next().unwrap_or_default();
        let suggestion = Suggestion::new(name, graph.parameters.keys().map(|name| &**name));
        return Err(anyhow!("the graph has no parameter {name:?}{suggestion}"));
    };
    match &mut graph.parameters[name] {
        Parameter::Texture(texture) => texture.path = Some(text.into()),
        parameter => parameter.set_default(text.parse()?).map_err(anyhow::Error::msg)?,
    }
    Ok(())
}

fn picture(options: &RenderOptions) -> Picture {
    let lens =
        options.ortho.map_or(Lens::Perspective(options.fov.to_radians()), Lens::Orthographic);
    let framing = match options.camera.map(Vec3::from) {
        camera if options.flat => Framing::Flat(camera.unwrap_or(Vec3::Z)),
        Some(position) => Framing::Camera(Camera { position, target: Vec3::ZERO, lens }),
        None => Framing::Automatic(lens),
    };
    let [x, y, z] = options.rotate.map(f32::to_radians);
    let rotation = Quat::from_rotation_z(z) * Quat::from_rotation_y(y) * Quat::from_rotation_x(x);
    Picture {
        size: options.size,
        multisampled: options.samples == Samples::Four,
        time: options.time,
        background: options.background,
        framing,
        transform: Mat4::from_rotation_translation(rotation, options.translate.into()),
        crowd: Crowd { size: options.crowd },
    }
}
