//! The six effects against pictures that OpenGL drew from HLSL.

use crate::support::*;
use glam::Vec3;
use image::RgbaImage;
use shadeloom_graph::{Analysis, Library, Link, MeshSource};
use shadeloom_render::{Crowd, Picture, Renderer};
use std::collections::HashMap;

const COMMON: &str = "--size 256x256 --samples 1 --background 0.02,0.03,0.05,1";
const CHANNEL_TOLERANCE: u8 = 4;
const ALLOWED_SHARE: f64 = 0.02;

/// Differing pixels, as a share of the expected pixels that are not its most common colour.
fn wrong_share(actual: &RgbaImage, expected: &RgbaImage) -> f64 {
    assert_eq!(actual.dimensions(), expected.dimensions());
    let mut counts = HashMap::new();
    expected.pixels().for_each(|pixel| *counts.entry(pixel.0).or_insert(0) += 1);
    let wrong = actual
        .pixels()
        .zip(expected.pixels())
        .filter(|(a, e)| (0..3).any(|at| a[at].abs_diff(e[at]) > CHANNEL_TOLERANCE));
    wrong.count() as f64 / (expected.pixels().len() - counts.values().max().unwrap()) as f64
}

fn check(effect: &str, case_count: usize) {
    let folder = in_project("tests/data/effects");
    let cases = std::fs::read_to_string(folder.join("cases.tsv")).unwrap();
    let cases: Vec<Vec<&str>> = cases
        .lines()
        .map(|line| line.split('\t').collect::<Vec<_>>())
        .filter(|case| case[1] == effect)
        .collect();
    assert_eq!(cases.len(), case_count);
    for case in cases {
        let expected =
            image::open(folder.join(format!("expected/{}.png", case[0]))).unwrap().into_rgba8();
        let share =
            wrong_share(&render(&folder, &format!("{effect} {COMMON} {}", case[2])), &expected);
        assert!(share <= ALLOWED_SHARE, "{}: {:.2}% wrong", case[0], share * 100.0);
    }
}

#[test]
fn shatter() {
    // The sine hash magnifies rounding, so the pictures hold only on the driver that drew them.
    if renderer().device().adapter_info().name.contains("llvmpipe") {
        check("shatter", 3);
    } else {
        eprintln!("shatter's pictures were not compared: they hold only on Mesa's software driver");
    }
}

#[test]
fn shatter_keeps_its_promises_on_any_driver() {
    let value = |node: &str, parameter: Option<(&str, &str)>| {
        let mut graph = EXAMPLES.open("shatter").unwrap();
        parameter.into_iter().for_each(|(name, text)| {
            graph.parameters[name].set_default(text.parse().unwrap()).unwrap()
        });
        let shader = shadeloom_codegen::compile_inspector(
            &graph,
            &Analysis::new(&graph, Library::builtin()),
            &[],
        )
        .unwrap();
        let shown = shader
            .interface
            .inspectable
            .iter()
            .find(|shown| shown.link == Link::new(node, "out"))
            .unwrap();
        Vec3::from_slice(&evaluate(&shader, &graph, shown.instance(false)))
    };
    let [center, corner, shrunk, moved, random] =
        ["triangle_center", "corner", "shrunk", "moved", "random"].map(|node| value(node, None));
    assert_near(&[shrunk.distance(center)], &[corner.length() / 2.0]);
    assert_near((moved - shrunk).as_ref(), &[0.0, 0.0, random.x.abs() / 2.0]);
    assert_eq!(
        value("corner_color", Some(("position_factor", "1"))),
        value("corner_color", Some(("rotation_factor", "0")))
    );
}

#[test]
fn spin() {
    check("spin", 2);
}

#[test]
fn river() {
    check("river", 2);
}

#[test]
fn billboard() {
    check("billboard", 3);
}

#[test]
fn tiles() {
    check("tiles", 2);
}

#[test]
fn glow_stick() {
    check("glow_stick", 3);
}

#[test]
fn each_stick_of_a_crowd_folds_by_its_own_angle() {
    let transforms = Crowd { size: [100, 100] }.transforms(1.0);
    assert_eq!(transforms.len(), 10_000);
    // From straight above, a stick that did not fold toward the camera would be a sliver.
    let picture = render(
        &in_project(""),
        "glow_stick --crowd 100x100 --camera 0,400,0 --ortho 190 --size 1000x1000 --samples 1 --background 0,0,0,1",
    );
    let lit = |x: u32, y: u32| {
        (0..400).filter(|at| picture.get_pixel(x * 20 + at % 20, y * 20 + at / 20)[0] > 60).count()
    };
    assert!((2..48).all(|x| (2..48).all(|y| lit(x, y) >= 12)));
}

#[test]
fn a_crowd_and_a_million_triangles_are_one_draw_call_each() {
    // The count is the renderer's, so it cannot be shared with other tests.
    let renderer = Renderer::headless().unwrap();
    for (name, mesh, side) in
        [("glow_stick", "glow_stick", 100), ("shatter", "torus:segments=1000", 1)]
    {
        let mut graph = EXAMPLES.open(name).unwrap();
        graph.preview.mesh = Some(MeshSource::Builtin(mesh.into()));
        let picture =
            Picture { size: [64, 64], crowd: Crowd { size: [side; 2] }, ..Picture::default() };
        let scene = picture.prepare(&graph, Library::builtin(), EXAMPLES).unwrap();
        let (before, uploaded) = (renderer.draw_calls(), scene.upload(&renderer).unwrap());
        uploaded.draw(1.0);
        assert_eq!(renderer.draw_calls() - before, 1, "{name}");
        let pixels = renderer.read_rows(&uploaded.target, 0..64).unwrap();
        assert!(pixels.iter().filter(|pixel| pixel[0] > 0.1).count() > 50, "{name}");
    }
}

#[test]
fn the_textures_are_what_their_graphs_bake() {
    for name in ["balloon", "glow", "water"] {
        let shipped =
            image::open(in_project(&format!("graphs/textures/{name}.png"))).unwrap().into_rgba8();
        let baked = render(
            &in_project("assets"),
            &format!("{name}.loom.json --flat --size {}x{}", shipped.width(), shipped.height()),
        );
        assert!(wrong_share(&baked, &shipped) < 0.001, "run scripts/bake-textures for {name}");
    }
}
