//! Reading, writing and saving graphs.

use crate::random;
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
fn random_graphs_survive_a_round_trip() {
    for seed in 0..100 {
        let graph = random::graph(seed, 30);
        let again = file::parse(&file::to_text(&graph)).unwrap();
        assert_eq!(again, graph, "seed {seed}");
        assert!(again.parameters.keys().eq(graph.parameters.keys()));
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
fn malformed_files_are_refused_with_the_cause() {
    let cases = [
        (
            r#""uv": {"type": "uv","#,
            r#""count": {"type": "uv","#,
            r#"duplicate node "count" at line 17"#,
        ),
        (r#""at": [0, 0]"#, r#""place": [0, 0]"#, "node \"uv\": unknown field `place`"),
        (
            r#""b": "count.out""#,
            r#""a": "count.out""#,
            r#"node "scaled": duplicate input "a" at line 15"#,
        ),
        (
            r#""a": "uv.out""#,
            r#""a": "uv""#,
            r#"node "scaled": input "a": "uv" is not a link; write "node.port" at line 15"#,
        ),
        (r#""a": "uv.out""#, r#""a": 1e39"#, "too large for a 32-bit float"),
        (
            r#""a": "uv.out""#,
            r#""a": [1, 2, 3, 4, 5, 6]"#,
            "an array must hold one to four numbers",
        ),
        ("[0, 0]", "[1e39, 0]", r#"node "uv": number out of range at line 16"#),
        (
            r#""default": 8"#,
            r#""default": [1, 2]"#,
            r#"parameter "count": a float takes one value, not 2"#,
        ),
        (r#""range": [1, 32]"#, r#""wrap": "clamp""#, "only a texture has"),
        (r#""opaque""#, r#""add""#, "unknown variant `add`"),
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
