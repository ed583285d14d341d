//! Reading, writing and saving graphs.

use crate::support::*;
use shadeloom_graph::{file, store};
use std::fs;

const STRIPES: &str = r#"{
  "format": 1,
  "name": "Stripes",
  "parameters": {
    "count": {"type": "float", "default": 8, "range": [1, 32]},
    "image": {"type": "texture", "default": "wood.png", "color_space": "srgb", "filter": "linear", "wrap": "repeat"}
  },
  "material": {"blend": "opaque", "cull": "back", "depth_write": true},
  "preview": {"mesh": "quad"},
  "nodes": {
    "count": {"type": "parameter", "at": [0, 140], "settings": {"name": "count"}},
    "image": {"type": "parameter", "at": [220, 280], "settings": {"name": "image"}},
    "output": {"type": "unlit_output", "at": [660, 0], "inputs": {"color": "sample.rgba"}},
    "sample": {"type": "sample_texture", "at": [440, 0], "inputs": {"texture": "image.out", "uv": "scaled.out"}},
    "scaled": {"type": "multiply", "at": [220, 0], "inputs": {"a": "uv.out", "b": "count.out"}},
    "uv": {"type": "uv", "at": [0, 0]}
  }
}
"#;

#[test]
fn opening_and_saving_changes_no_byte() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stripes.loom.json");
    fs::write(&path, STRIPES).unwrap();
    store::save(&store::open(&path).unwrap(), &path, EXAMPLES).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), STRIPES);

    for entry in
        ["graphs", "assets"].into_iter().flat_map(|folder| in_project(folder).read_dir().unwrap())
    {
        let path = entry.unwrap().path();
        if path.is_file() {
            let text = fs::read_to_string(&path).unwrap();
            assert_eq!(file::to_text(&file::parse(&text).unwrap()), text, "{}", path.display());
        }
    }
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let utf16: Vec<u8> =
        format!("\u{feff}{STRIPES}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let reordered =
        serde_json::to_vec_pretty(&STRIPES.parse::<serde_json::Value>().unwrap()).unwrap();
    let variants = [
        format!("\u{feff}{STRIPES}").into(),
        STRIPES.replace('\n', "\r\n").into(),
        STRIPES.replace(": 8,", ": 0.8e1,").replace(": 1,", ": 1.0,").into(),
        utf16,
        reordered,
    ];
    for bytes in variants {
        assert_eq!(file::to_text(&file::parse_bytes(&bytes).unwrap()), STRIPES);
    }
}

#[test]
fn any_whole_number_can_be_written_with_a_point_or_an_exponent() {
    let with = |[two, four]: [&str; 2]| {
        let texture = format!(
            r#""texture_array", "grid": [{two}, {four}], "anisotropy": {four}, "order": -{two}"#
        );
        let switch = format!(r#""switch", "settings": {{"count": {four}}}"#);
        let text = STRIPES
            .replace(r#""texture","#, &(texture + ","))
            .replace("sample_texture", "sample_texture_array");
        let graph =
            file::parse(&text.replace(r#""type": "uv""#, &format!(r#""type": {switch}"#))).unwrap();
        (compile(&graph).wgsl, graph.parameters)
    };
    assert_eq!(with(["2.0", "0.4e1"]), with(["2", "4"]));
}

#[test]
fn malformed_files_are_refused_with_the_cause() {
    let cases = [
        (
            r#""uv": {"type": "uv","#,
            r#""count": {"type": "uv","#,
            r#"line 16, column 11: duplicate node "count""#,
        ),
        (
            r#""at": [0, 0]"#,
            r#""lable": "a""#,
            r#"line 16, column 32: node "uv": unknown field "lable"; did you mean "label"?"#,
        ),
        (r#""nodes""#, r#""node""#, r#"unknown field "node"; did you mean "nodes"?"#),
        ("[0, 0]}", "[0, 0]},", "line 17, column 3: trailing comma; JSON allows none"),
        ("[440, 0],", "[440, 0]", "is a comma missing"),
        ("wood.png", r"art\wood.png", r"write a path with / or with \\"),
        (
            r#""b": "count.out""#,
            r#""a": "count.out""#,
            r#"line 15, column 80: node "scaled": duplicate input "a""#,
        ),
        (
            r#""a": "uv.out""#,
            r#""a": "uv""#,
            r#"node "scaled": input "a": "uv" is not a link; write "node.port""#,
        ),
        (r#""a": "uv.out""#, r#""a": 1e39"#, "too large for a 32-bit float"),
        (
            r#""a": "uv.out""#,
            r#""a": [1, 2, 3, 4, 5, 6]"#,
            "an array must hold one to four numbers",
        ),
        ("[0, 0]", "[1e39, 0]", r#"line 16, column 36: node "uv": number out of range"#),
        (
            r#""default": 8"#,
            r#""default": [1, 2]"#,
            r#"parameter "count": a float takes one value, not 2"#,
        ),
        (r#""range": [1, 32]"#, r#""wrap": "clamp""#, "only a texture has"),
        (r#""opaque""#, r#""opaqe""#, r#"unknown value "opaqe"; did you mean "opaque"?"#),
        (r#""opaque""#, r#""add""#, "choose from: opaque, alpha, premultiplied, additive"),
        (
            r#""count": {"type": "float""#,
            r#""": {"type": "float""#,
            "parameter names cannot be empty",
        ),
        (
            r#""format": 1,"#,
            r#""format": 2, "new": 0,"#,
            "the file has format 2, and this Shadeloom reads format 1",
        ),
        (r#"  "preview""#, "<<<<<<< HEAD\n  \"preview\"", "line 9: an unresolved merge conflict"),
        (STRIPES, "{}", "missing field `format`"),
        (STRIPES, " \n", "the file is empty"),
    ];
    for (old, new, cause) in cases {
        let message = file::parse(&STRIPES.replacen(old, new, 1)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message:?} should say {cause:?}");
    }
}

#[test]
fn a_misspelt_name_gets_its_line_however_the_file_is_spaced() {
    let cases = [
        ("multiply", "mutliply", r#"did you mean "multiply""#, "mutliply"),
        ("uv.out", "uw.out", "choose from", "uw.out"),
        (r#""b""#, r#""c""#, "choose from: a, b", r#""c""#),
        (
            r#""image"}"#,
            r#""imag"}"#,
            r#"did you mean "image""#,
            r#""image": {"type": "parameter""#,
        ),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (right, wrong, suggestion, on_line) in cases {
        let saved = STRIPES.replace(right, wrong);
        let spread = saved.replace(", \"", ",\r\n\"").replace("\"inputs\": {", "\"inputs\": {\r\n");
        for text in [saved, spread] {
            let line = 1 + text.lines().position(|line| line.contains(on_line)).unwrap();
            fs::write(folder.path().join("g.loom.json"), format!("\u{feff}{text}")).unwrap();
            let message = run(folder.path(), "export g.loom.json").stderr;
            assert!(
                message.contains(&format!("g.loom.json: line {line}: node"))
                    && message.contains(suggestion),
                "{wrong}: {message}"
            );
        }
    }
}

#[test]
fn any_name_of_file_or_folder_works_and_the_folder_can_move() {
    let scratch = tempfile::tempdir().unwrap();
    let (old, new) = (scratch.path().join("Mes matériaux"), scratch.path().join("材料 2"));
    fs::create_dir_all(old.join("Art Öl")).unwrap();
    let cyan = shadeloom_media::image::encode_png([1, 1], &[0, 255, 255, 255]);
    fs::write(old.join("Art Öl/木 1.PNG"), cyan).unwrap();
    let (name, text) = ("MY Ströme.LOOM.JSON", STRIPES.replace("wood.png", r".\\Art Öl\\木 1.PNG"));
    fs::write(old.join(name), text).unwrap();
    store::save(&store::open(&old.join(name)).unwrap(), &old.join(name), EXAMPLES).unwrap();
    fs::rename(&old, &new).unwrap();
    let mut command = program(scratch.path());
    command.env("LC_ALL", "C").arg("render").arg(new.join(name)).args(["--flat", "-o", "OUT.PNG"]);
    assert_eq!(finish(&mut command).stderr, "");
    let picture = image::open(scratch.path().join("OUT.PNG")).unwrap().into_rgba8();
    assert_eq!(picture[(9, 9)].0, [0, 255, 255, 255]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_schema_is_current_and_agrees_with_the_reader() {
    let (path, schema) =
        (in_project("docs/loom.schema.json"), run(&in_project(""), "schema").stdout);
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(&path, &schema).unwrap();
    }
    assert!(
        fs::read_to_string(&path).unwrap() == schema,
        "run `INSTA_UPDATE=always scripts/test schema`"
    );

    let folder = tempfile::tempdir().unwrap();
    let passes = |files: &[std::path::PathBuf]| {
        let mut command = std::process::Command::new("/usr/bin/jsonschema");
        files.iter().for_each(|file| _ = command.arg("-i").arg(file));
        finish(command.arg(&path)).status == Some(0)
    };
    assert!(passes(&crate::frozen::graphs()));
    let changes = [
        ("\"format\"", "\"$schema\": \"loom.schema.json\",\n  \"format\""),
        ("\"multiply\"", "\"one_of_mine\""),
        ("\"uv.out\"", "[1, 2]"),
        ("\"uv.out\"", "[1, 2, 3, 4, 5]"),
        ("\"uv.out\"", "\"uv\""),
        ("\"format\": 1", "\"format\": 2"),
        ("\"at\"", "\"place\""),
        ("\"srgb\"", "\"sRGB\""),
        ("\"type\": \"uv\", ", ""),
    ];
    for (place, (old, new)) in changes.into_iter().enumerate() {
        let (file, text) = (folder.path().join("g.json"), STRIPES.replacen(old, new, 1));
        fs::write(&file, &text).unwrap();
        let saved = file::parse(&text).map(|graph| file::to_text(&graph));
        assert_eq!(
            [passes(&[file]), saved.is_ok_and(|saved| saved == text)],
            [place < 3; 2],
            "{new}"
        );
    }
}

#[test]
fn saving_an_example_writes_its_textures_and_replaces_none() {
    let folder = tempfile::tempdir().unwrap();
    let (textures, path) = (folder.path().join("textures"), folder.path().join("mine.loom.json"));
    fs::create_dir(&textures).unwrap();
    fs::write(textures.join("water.png"), "someone's own").unwrap();
    for _ in 0..2 {
        store::save(&EXAMPLES.open("river").unwrap(), &path, EXAMPLES).unwrap();
    }
    assert_eq!(fs::read_to_string(textures.join("water.png")).unwrap(), "someone's own");
    assert_eq!(textures.read_dir().unwrap().count(), 2);
    assert!(fs::read_to_string(&path).unwrap().contains(r#""default": "textures/water-2.png""#));
    assert_eq!(
        render(folder.path(), "mine.loom.json --size 32x32"),
        render(folder.path(), "river --size 32x32")
    );
}

#[test]
fn saving_elsewhere_keeps_textures_attached() {
    let folder = folder_with(&file::parse(&STRIPES.replace("wood.png", r"art\\wood.png")).unwrap());
    fs::create_dir(folder.path().join("deeper")).unwrap();
    let copy = folder.path().join("deeper/copy.loom.json");
    store::save(&store::open(&folder.path().join("g.loom.json")).unwrap(), &copy, EXAMPLES)
        .unwrap();
    assert!(fs::read_to_string(copy).unwrap().contains(r#""default": "../art/wood.png""#));
}

#[cfg(unix)]
#[test]
fn a_write_swaps_in_a_whole_file_through_a_symlink_with_its_permissions() {
    use std::io::Read;
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    let mut reader = fs::File::open(&real).unwrap();

    store::write(&link, b"new").unwrap();
    let mut seen = String::new();
    reader.read_to_string(&mut seen).unwrap();
    assert_eq!(seen, "old", "the old file is never written into");
    assert_eq!(fs::read_to_string(&real).unwrap(), "new");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(link.is_symlink());
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
