//! What node code reads of the host: on the scene for worked examples, and on the backdrop.

use crate::support::*;
use serde_json::{Value, json};
use shadeloom_graph::Library;
use shadeloom_media::image::srgb_to_linear;

fn code(expression: &str) -> Value {
    let code = format!("fn read() -> vec3f {{ return vec3f({expression}); }}");
    json!({"type": "code", "settings": {"code": code}})
}

#[test]
fn the_scene_for_examples_is_as_documented() {
    let (u, v) = (12.0 / 29.0, 37.0 / 58.0);
    for (expression, expected) in [
        ("host.delta_time, host.screen_size", [0.25, 200.0, 100.0]),
        ("host.camera_range, f32(host.front_facing)", [1.0, 100.0, 1.0]),
        ("host.bounds_min + 10.0 * host.bounds_max", [19.0, 38.0, 7.0]),
        ("surface.tangent + 2.0 * surface.bitangent + 3.0 * surface.normal", [3.0, 2.0, -1.0]),
        ("surface.screen_uv, surface.depth", [u, v, 11.6]),
        ("(host.world_from_view * vec4f(-4.0, -3.2, -11.6, 1.0)).xyz", [1.0, 2.4, 3.2]),
        ("(host.view_from_clip * vec4f(1.0, 2.0, 3.0, 4.0)).xyz", [2.0, 2.0, -4.0]),
        ("host.light_direction * host.light_color", [0.96, 0.64, 0.3]),
        (
            "host.scene_depth(vec2f(-1.0)), host.scene_depth(surface.screen_uv), host.scene_depth(vec2f(1.0))",
            [8.0, 16.0, 100.0],
        ),
        ("host.scene_color(vec2f(0.375, 2.0))", [0.375, 0.75, 0.5]),
        ("host.ambient(vec3f(0.0, -1.0, 0.5))", [0.5, 0.0, 0.5]),
        ("host.reflection(vec3f(-1.0, 0.5, 0.5), 0.0)", [0.0, 1.0, 1.0]),
        ("host.fog(vec3f(1.0, 2.0, 3.0)).gba", [0.4, 0.6, 0.5]),
    ] {
        let seen = color_of(&showing("read.out", json!({"read": code(expression)})));
        assert!(is_near(&seen, &expected, 1e-4), "{expression} is {seen:?}, not {expected:?}");
    }
}

#[test]
fn vertices_can_call_the_host_and_know_their_index() {
    let read = code(
        "host.scene_depth(vec2f(0.9, 0.1)), host.ambient(vec3f(0.0, 1.0, 0.0)).g, host.vertex_index",
    );
    let carried = json!({"type": "interpolate", "inputs": {"x": "read.out"}});
    // The quad's vertices are numbered u + 2 v.
    assert_near(
        &color_of(&showing("carried.out", json!({"read": read, "carried": carried}))),
        &[32.0, 0.5, 0.5],
    );
}

#[test]
fn the_scenes_textures_count_toward_the_limit() {
    let with = |count: usize| {
        let textures = (0..count).map(|at| (format!("t{at}"), json!({"type": "texture"})));
        let graph = graph(json!({"parameters": Value::from_iter(textures), "nodes": {
            "read": code("host.scene_color(vec2f(host.scene_depth(vec2f(0.0))))"),
            "output": {"type": "lit_output", "inputs": {"emission": "read.out"}},
        }}));
        shadeloom_codegen::compile(&graph, Library::builtin()).map_err(|error| error.to_string())
    };
    assert!(with(13).is_ok());
    assert!(with(14).unwrap_err().contains("14 textures and its scene has 3"));
}

fn picture(expression: &str, options: &str) -> image::RgbaImage {
    let folder = folder_with(&showing("read.out", json!({"read": code(expression)})));
    render(folder.path(), &format!("g.loom.json {options}"))
}

fn linear(pixel: &image::Rgba<u8>) -> [f32; 3] {
    [0, 1, 2].map(|at| srgb_to_linear(f32::from(pixel[at]) / 255.0))
}

#[test]
fn scene_depth_finds_the_floor_and_the_pond_through_either_lens() {
    let gap = "host.scene_depth(surface.screen_uv) - surface.depth";
    for options in ["--samples 1", "--samples 4", "--ortho 2 --samples 1", "--ortho 2"] {
        // The floor is 0.25 of the mesh's height below its middle; the pond is 0.2 of its width deep.
        for (mesh, expected) in [("sphere", 0.75), ("plane", 0.2)] {
            let options =
                format!("--mesh {mesh} --camera 0,3,0 --size 33x33 --environment white {options}");
            let seen = linear(picture(gap, &options).get_pixel(16, 16))[0];
            assert!((seen - expected).abs() < 0.006, "{options}: {seen}");
        }
    }
}

#[test]
fn a_material_that_shows_the_scenes_colour_cannot_be_seen() {
    let options = "--mesh sphere --camera 1,1,2 --size 48x32 --samples 1 --show-environment on";
    let away = format!("{options} --backdrop on --translate 0,99,0");
    let (glass, empty) =
        (picture("host.scene_color(surface.screen_uv)", options), picture("1.0", &away));
    assert!(glass.iter().zip(&*empty).all(|(a, b)| a.abs_diff(*b) <= 1));
    assert_ne!(glass, picture("1.0 - host.scene_color(surface.screen_uv)", options));
}

#[test]
fn with_no_backdrop_the_scene_is_the_background_and_far_away() {
    let read = "host.scene_color(surface.screen_uv).rg, host.scene_depth(surface.screen_uv) / host.camera_range.y";
    for options in ["--backdrop off", "--backdrop off --ortho 1", "--flat"] {
        let drawn = picture(read, &format!("--size 9x9 --background 0.2,0.6,0 {options}"));
        assert!(is_near(&linear(drawn.get_pixel(4, 4)), &[0.2, 0.6, 1.0], 0.006), "{options}");
    }
}

#[test]
fn a_bake_is_its_own_screen_from_any_camera() {
    let read = "surface.screen_uv, host.screen_size.y / host.screen_size.x";
    let drawn = picture(read, "--flat --size 4x2 --camera 3,1,2 --rotate 10,20,30");
    assert!(is_near(&linear(drawn.get_pixel(3, 0)), &[0.875, 0.25, 0.5], 0.006));
}

#[test]
fn a_lit_sphere_vanishes_in_the_white_environment() {
    let inputs = json!({"base_color": 1, "metallic": "split.x", "roughness": "split.y"});
    let folder = folder_with(&graph(json!({"nodes": {
        "uv": {"type": "uv"}, "split": {"type": "split", "inputs": {"x": "uv.out"}},
        "output": {"type": "lit_output", "inputs": inputs},
    }})));
    let options = "--environment white --environment-strength 0.4 --tone-mapping none";
    let drawn = render(
        folder.path(),
        &format!(
            "g.loom.json --mesh sphere --size 32x32 --samples 1 --background 0,0,0,0 {options}"
        ),
    );
    let sphere: Vec<_> = drawn.pixels().filter(|pixel| pixel[3] == 255).collect();
    assert!(
        sphere.len() > 600 && sphere.iter().all(|pixel| is_near(&linear(pixel), &[0.4; 3], 0.004))
    );
}

#[test]
fn an_environment_file_lies_beside_its_graph_and_is_read_only_for_light() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, color: &str| {
        let mut graph = showing("read.out", json!({"read": code(color)}));
        graph.preview.lighting.environment = shadeloom_graph::Environment::File("sky.hdr".into());
        std::fs::write(folder.path().join(name), shadeloom_graph::file::to_text(&graph)).unwrap();
        folder.path().join(name).display().to_string()
    };
    let (lit, unlit) = (
        write("a.loom.json", "host.reflection(vec3f(0.0, 1.0, 0.0), 0.0) / 8.0"),
        write("b.loom.json", "1.0"),
    );
    render(&in_project(""), &format!("{unlit} --flat --size 1x1"));
    let missing = run(folder.path(), &format!("render {lit} -o out.png"));
    assert!(missing.status == Some(1) && missing.stderr.contains("sky.hdr"), "{}", missing.stderr);

    let sky = |_, y| image::Rgb(if y < 4 { [4.0, 2.0, 1.0] } else { [0.0; 3] });
    image::Rgb32FImage::from_fn(16, 8, sky).save(folder.path().join("sky.hdr")).unwrap();
    let drawn = render(&in_project(""), &format!("{lit} --flat --size 1x1"));
    assert!(is_near(&linear(drawn.get_pixel(0, 0)), &[0.5, 0.25, 0.125], 0.006));
}
