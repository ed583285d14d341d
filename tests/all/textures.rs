//! Arrays, volumes, cube maps and samplers, from an image file to what a shader reads.

use crate::calls::each_with;
use crate::support::*;
use glam::{DVec3, dvec3};
use image::{Rgb, RgbImage};
use serde_json::{Value, json};
use shadeloom_graph::{Graph, file};
use shadeloom_render::World;
use std::f64::consts::{PI, TAU};

fn with_texture(fields: Value) -> Result<Graph, String> {
    let nodes = json!({"output": {"type": "unlit_output"}});
    let file = json!({"format": 1, "parameters": {"t": fields}, "nodes": nodes});
    file::parse(&file.to_string()).map_err(|error| error.to_string())
}

/// Asserts what `call` gives for each `a`, where `t` is `image`, read as linear data with `fields`.
#[track_caller]
fn assert_reads(image: &RgbImage, mut fields: Value, call: &str, cases: &[(DVec3, DVec3)]) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.png");
    image.save(&path).unwrap();
    (fields["default"], fields["color_space"]) = (json!(path), json!("linear"));
    let inputs: Vec<_> = cases.iter().map(|&(input, _)| [input; 3]).collect();
    let graph = with_texture(fields.clone()).unwrap();
    let results = each_with(&graph, &World::default(), &format!("{call}.rgb"), &inputs);
    for ((input, expected), seen) in cases.iter().zip(results) {
        assert!(seen.abs_diff_eq(*expected, 0.01), "{fields} at {input}: {seen}, not {expected}");
    }
}

/// Slices of 2×2, whose red is a fifth of their number, and green and blue their column and row.
fn numbered([columns, rows]: [u32; 2]) -> RgbImage {
    RgbImage::from_fn(2 * columns, 2 * rows, |x, y| {
        Rgb([(y / 2 * columns + x / 2) * 51, x % 2 * 255, y % 2 * 255].map(|part| part as u8))
    })
}

#[test]
fn an_array_is_cut_in_reading_order_and_each_layer_has_its_own_mips() {
    for (shape, grid) in [([3, 2], json!([3, 2])), ([6, 1], json!(null)), ([1, 6], json!(null))] {
        let (image, fields) = (numbered(shape), json!({"type": "texture_array", "grid": grid}));
        let cases = [
            (dvec3(0.75, 0.25, 1.0), dvec3(0.2, 1.0, 0.0)),
            (dvec3(0.25, 0.75, 4.0), dvec3(0.8, 0.0, 1.0)),
        ];
        assert_reads(
            &image,
            fields.clone(),
            "textureSampleLevel(t, s, a.xy, u32(a.z), 0.0)",
            &cases,
        );
        let cases = cases.map(|(at, color)| (at, dvec3(color.x, 0.5, 0.5)));
        assert_reads(&image, fields, "textureSampleLevel(t, s, a.xy, u32(a.z), 1.0)", &cases);
    }
}

#[test]
fn a_volume_is_filtered_wrapped_and_halved_through_its_depth() {
    let (image, fields) = (numbered([3, 2]), json!({"type": "texture_3d", "grid": [3, 2]}));
    let cases = [
        (dvec3(0.75, 0.25, 2.0 / 6.0), dvec3(0.3, 1.0, 0.0)),
        (dvec3(0.25, 0.75, 7.5 / 6.0), dvec3(0.2, 0.0, 1.0)),
    ];
    assert_reads(&image, fields.clone(), "textureSampleLevel(t, s, a, 0.0)", &cases);
    let cases = [
        (dvec3(0.5 / 3.0, 1.0, 0.0), 0.1),
        (dvec3(2.5 / 3.0, 1.0, 0.0), 0.9),
        (dvec3(0.1, 2.0, 0.0), 0.5),
    ];
    let cases = cases.map(|(at, red)| (at, dvec3(red, 0.5, 0.5)));
    assert_reads(&image, fields, "textureSampleLevel(t, s, a.xxx, a.y)", &cases);
}

/// Paints each direction as its own colour, given the direction at each point of the image.
fn view_all_round([width, height]: [u32; 2], toward: impl Fn(f64, f64) -> DVec3) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let color = toward(f64::from(x) + 0.5, f64::from(y) + 0.5).normalize_or_zero() * 0.5 + 0.5;
        Rgb(color.to_array().map(|part| (part * 255.0).round() as u8))
    })
}

/// Faces as someone inside sees them, on turning from the front, which is -Z. A small b is
/// upside down.
fn unfolded(rows: &[&str]) -> RgbImage {
    const SIDE: f64 = 32.0;
    view_all_round([rows[0].len(), rows.len()].map(|count| count as u32 * SIDE as u32), |x, y| {
        let (ahead, up) = match rows[(y / SIDE) as usize].as_bytes()[(x / SIDE) as usize] {
            b'F' => (DVec3::NEG_Z, DVec3::Y),
            b'R' => (DVec3::X, DVec3::Y),
            b'L' => (DVec3::NEG_X, DVec3::Y),
            b'U' => (DVec3::Y, DVec3::Z),
            b'D' => (DVec3::NEG_Y, DVec3::NEG_Z),
            b'B' => (DVec3::Z, DVec3::Y),
            b'b' => (DVec3::Z, DVec3::NEG_Y),
            _ => return DVec3::ZERO,
        };
        let [right, down] = [x, y].map(|at| (at / SIDE).fract() * 2.0 - 1.0);
        ahead + ahead.cross(up) * right - up * down
    })
}

#[test]
fn a_cube_is_upright_and_not_mirrored_from_any_arrangement() {
    let panorama = view_all_round([128, 64], |x, y| {
        let (turn, rise) = ((x / 128.0 - 0.5) * TAU, (0.5 - y / 64.0) * PI);
        dvec3(turn.sin() * rise.cos(), rise.sin(), -turn.cos() * rise.cos())
    });
    let layouts: [&[&str]; 4] = [
        &[".U..", "LFRB", ".D.."],
        &[".U.", "LFR", ".D.", ".b."],
        &["RLUDFB"],
        &["R", "L", "U", "D", "F", "B"],
    ];
    let slants = [dvec3(1.0, 0.3, -0.6), dvec3(0.3, 1.0, 0.6), dvec3(-0.6, 0.3, 1.0)];
    let directions = slants.into_iter().flat_map(|one| [one, -one]).map(DVec3::normalize);
    let cases: Vec<_> = directions.map(|toward| (toward, toward * 0.5 + 0.5)).collect();
    for image in layouts.map(unfolded).into_iter().chain([panorama]) {
        for call in ["textureSampleLevel(t, s, a, 0.0)", "textureSampleLevel(t, s, a, 2.0)"] {
            assert_reads(&image, json!({"type": "texture_cube"}), call, &cases);
        }
    }
}

#[test]
fn samplers_blend_levels_and_stay_sharp_at_a_slant_as_set() {
    let stripes = RgbImage::from_fn(16, 16, |x, _| Rgb([if x % 2 == 0 { 255 } else { 0 }; 3]));
    let reads = |fields, call, grey| {
        assert_reads(&stripes, fields, call, &[(dvec3(0.5 / 16.0, 0.5, 0.0), DVec3::splat(grey))]);
    };
    let between = "textureSampleLevel(t, s, a.xy, 0.25)";
    reads(json!({"type": "texture"}), between, 0.875);
    reads(json!({"type": "texture", "filter": "bilinear"}), between, 1.0);
    let slanted = "textureSampleGrad(t, s, a.xy, vec2f(1.0 / 16.0, 0.0), vec2f(0.0, 0.25))";
    reads(json!({"type": "texture"}), slanted, 0.5);
    reads(json!({"type": "texture", "filter": "nearest", "anisotropy": 8}), slanted, 0.5);
    reads(json!({"type": "texture", "anisotropy": 8}), slanted, 1.0);
}

#[test]
fn an_image_that_does_not_fit_is_an_error_that_says_why() {
    for (ty, grid, [width, height], reason) in [
        (
            "texture_array",
            json!([3, 2]),
            [8, 8],
            "8×8, which does not divide into 3 columns and 2 rows",
        ),
        ("texture_3d", json!(null), [10, 4], "10×4, which is not a strip of squares"),
        ("texture_array", json!(null), [300, 1], "300 layers; an array has at most 256"),
        ("texture_3d", json!(null), [1, 3000], "a volume of 1×1×3000"),
        ("texture_cube", json!(null), [8, 8], "8×8, but a view all round is a 2:1 panorama"),
    ] {
        let graph = with_texture(json!({"type": ty, "grid": grid, "default": "t.png"})).unwrap();
        let folder = folder_with(&graph);
        RgbImage::new(width, height).save(folder.path().join("t.png")).unwrap();
        let run = run(folder.path(), "check g.loom.json");
        assert_eq!(run.status, Some(1));
        assert!(run.stderr.contains("t.png") && run.stderr.contains(reason), "{}", run.stderr);
    }
}

#[test]
fn texture_settings_are_saved_and_bad_ones_are_named() {
    let fields =
        json!({"type": "texture_3d", "grid": [4, 2], "filter": "bilinear", "anisotropy": 4});
    let graph = with_texture(fields).unwrap();
    assert_eq!(graph.textures().next().unwrap().grid, Some([4, 2]));
    assert_eq!(file::parse(&file::to_text(&graph)).unwrap(), graph);
    for (fields, message) in [
        (json!({"type": "texture", "grid": [2, 2]}), "only an array or a 3D texture has a `grid`"),
        (json!({"type": "texture_array", "grid": [0, 2]}), "at least one column and one row"),
        (json!({"type": "texture", "anisotropy": 17}), "from 1 to 16"),
    ] {
        let error = with_texture(fields).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
