//! `shadeloom render`

use crate::arguments::{Curve, RenderOptions, Samples, Switch};
use crate::{EXAMPLES, failure, inputs_of, library_for, open, set};
use anyhow::{Result, anyhow};
use clap::error::ErrorKind;
use glam::{Mat4, Quat, Vec3};
use shadeloom_graph::{Preview, ToneMapping};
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
        set(name, &mut graph, "--set", assignment)?;
    }
    graph.preview.mesh = options.mesh.clone().map(Into::into).or(graph.preview.mesh);
    surround(&mut graph.preview, &options);

    let explain = |error| match error {
        Error::Graph(error) => failure(name, &error.0),
        other => anyhow!("{}: {other}", name.display()),
    };
    let picture = picture(&options);
    let library = library_for(name, &graph);
    let scene = picture.prepare(&graph, &library, EXAMPLES).map_err(explain)?;
    let pixels = scene.draw(&Renderer::headless()?).map_err(explain)?;
    let file =
        shadeloom_export::Files::one(shadeloom_media::image::encode_png(picture.size, &pixels));
    let inputs = inputs_of(name, &graph, &library);
    Ok(file.protecting(inputs.iter().map(|path| &**path)).write(&options.output)?)
}

fn surround(preview: &mut Preview, options: &RenderOptions) {
    fn replace<T>(own: &mut T, given: Option<T>) {
        given.into_iter().for_each(|given| *own = given);
    }
    let (lighting, given) = (&mut preview.lighting, &options.surroundings);
    let is_on = |switch| switch == Switch::On;
    let tone_mapping = given.tone_mapping.map(|curve| match curve {
        Curve::Neutral => ToneMapping::Neutral,
        Curve::None => ToneMapping::None,
    });
    // A background that was asked for should be seen.
    let show_environment = given.show_environment.map(is_on).or(options.background.map(|_| false));
    replace(&mut lighting.environment, given.environment.clone());
    replace(&mut lighting.environment_strength, given.environment_strength);
    replace(&mut lighting.environment_turn, given.environment_turn.map(f32::to_radians));
    replace(&mut lighting.show_environment, show_environment);
    replace(&mut lighting.sun_direction, given.sun_direction.map(Some));
    replace(&mut lighting.sun_color, given.sun_color.map(Some));
    replace(&mut lighting.sun_strength, given.sun_strength.map(Some));
    replace(&mut lighting.exposure, given.exposure);
    replace(&mut lighting.tone_mapping, tone_mapping);
    replace(&mut lighting.fog_color, given.fog_color);
    replace(&mut lighting.fog_density, given.fog_density);
    replace(&mut preview.backdrop, given.backdrop.map(is_on).map(Some));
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
