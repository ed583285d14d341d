//! Bakes, animations and web pages, each as a whole process.
//!
//! The baseline of a picture is its encoder's crate alone, given the finished pixels. Bakes have
//! 1296×1296 and 4096×4096 pixels, and animations 16 and 160 frames of 256×256.

use crate::growth::{header, program, row, time};
use crate::timer::EXAMPLES;
use shadeloom_graph::{MeshSource, store};
use std::{fs::File, path::Path};

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let png = |arguments: String| {
        let whole = program(folder, &format!("render {arguments} -o out.png"));
        let image = image::open(folder.join("out.png")).unwrap().into_rgba8();
        [whole, time(|| shadeloom_media::image::encode_png(image.dimensions().into(), &image))]
    };
    header();
    for (job, arguments) in [
        ("bake `tiles`", "tiles --flat"),
        ("bake the normals of `bricks`", "bricks --bake normal"),
        ("bake `rock` into its mesh's UVs", "rock --bake base_color --unwrap"),
    ] {
        row(job, "encoding the PNG", &[1296, 4096], |side| {
            png(format!("{arguments} --size {side}x{side}"))
        });
    }
    let animation = |frames| format!("river --size 256x256 --frames {frames}");
    row("a sheet of `river`", "encoding the PNG", &[16, 160], |frames| {
        png(animation(*frames) + " --sheet")
    });
    row("a GIF of `river`", "compressing its frames", &[16, 160], |frames| {
        let whole = program(folder, &format!("render {} -o out.gif", animation(*frames)));
        [whole, encode_again(&folder.join("out.gif"))]
    });
    row(
        "the page of `rock`, on 10,000 and 100,000 triangles",
        "a still of it",
        &[100, 316],
        |segments| {
            let mut graph = EXAMPLES.open("rock").unwrap();
            graph.preview.mesh = Some(MeshSource::Builtin(format!("torus:segments={segments}")));
            store::save(&graph, &folder.join("lit.loom.json"), EXAMPLES).unwrap();
            ["export lit.loom.json --target html -o out.html", "render lit.loom.json -o out.png"]
                .map(|arguments| program(folder, arguments))
        },
    );
    println!();
}

/// The time that the `gif` crate takes to compress a file's frames.
fn encode_again(path: &Path) -> f64 {
    let decoder = gif::Decoder::new(File::open(path).unwrap()).unwrap();
    let (width, height) = (decoder.width(), decoder.height());
    let palette = decoder.global_palette().unwrap().to_vec();
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    time(|| {
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette).unwrap();
        frames.iter().for_each(|frame| encoder.write_frame(frame).unwrap());
    })
}
