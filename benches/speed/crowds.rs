//! Whole frames of a crowd of glow sticks and of a dense mesh that shatters, at 1920×1080 with four
//! samples, as the preview draws them.
//!
//! GPU time is that of the material's pass, by timestamp queries. A frame is the wall-clock time from
//! recording that pass and the one for the screen until both have finished.

use crate::Samples;
use crate::timer::{EXAMPLES, Timer};
use glam::{Vec3, vec3};
use shadeloom_graph::{Library, MeshSource};
use shadeloom_render::{Camera, Clock, Crowd, Framing, Lens, Look, Picture};

pub fn run() {
    let renderer = Timer::new().renderer;
    let single = Picture { size: [1920, 1080], ..Picture::default() };
    let crowd = Picture { crowd: Crowd { size: [100, 100] }, ..single.clone() };
    let above =
        Camera { position: vec3(0.0, 220.0, 130.0), target: Vec3::ZERO, lens: Lens::default() };
    let whole = Picture { framing: Framing::Camera(above), ..crowd.clone() };

    println!("| scene | draw calls | GPU | frame | frames a second |\n|---|--:|--:|--:|--:|");
    for (title, name, mesh, picture) in [
        ("10,000 glow sticks, from among them", "glow_stick", "glow_stick", crowd),
        ("10,000 glow sticks, all in view", "glow_stick", "glow_stick", whole),
        (
            "shatter on 1,000,000 triangles",
            "shatter",
            "torus:radius=1,thickness=0.4,segments=1000",
            single,
        ),
    ] {
        let mut graph = EXAMPLES.open(name).unwrap();
        graph.preview.mesh = Some(MeshSource::Builtin(mesh.into()));
        let scene = picture.prepare(&graph, Library::builtin(), EXAMPLES).unwrap();
        let uploaded = scene.upload(&renderer).unwrap();
        let frame = || {
            uploaded.draw(1.3);
            renderer.display(&uploaded.target, Look::Opaque);
            renderer.finish().unwrap();
        };
        let before = renderer.draw_calls();
        frame();
        let calls = renderer.draw_calls() - before;

        let frame = Samples::of(frame).percentile(50);
        let pass = |_| renderer.time(&uploaded.target, &[uploaded.batch(Clock::at(1.3))]).unwrap();
        let gpu =
            Samples((0..5).map(pass).map(|time| time.as_secs_f64() * 1e3).collect()).percentile(50);
        println!("| {title} | {calls} | {gpu:.1} | {frame:.1} | {:.0} |", 1e3 / frame);
    }
    println!();
}
