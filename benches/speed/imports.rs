//! A MaterialX document to WGSL, as two whole processes: an import and an export.

use crate::Samples;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A material whose colour is a chain of noises and adjustments, with `layers` of three nodes.
fn document(layers: usize) -> String {
    let input =
        |name: &str, ty: &str, from: String| format!("<input name='{name}' type='{ty}' {from}/>");
    let link = |name: &str, ty: &str, node: &str, layer: usize| {
        input(name, ty, format!("nodename='{node}{layer}'"))
    };
    let mut text = "<materialx version='1.39'><position name='p0' type='vector3'/>\
        <constant name='mix0' type='color3'/>"
        .to_owned();
    for layer in 1..=layers {
        let (place, scale) =
            (link("in1", "vector3", "p", 0), input("in2", "float", format!("value='{layer}'")));
        let (point, share) =
            (link("position", "vector3", "scaled", layer), link("mix", "float", "noise", layer));
        let color = input("fg", "color3", format!("value='0.5, {}, 0.1'", 1.0 / layer as f32));
        let below = link("bg", "color3", "mix", layer - 1);
        text += &format!(
            "<multiply name='scaled{layer}' type='vector3'>{place}{scale}</multiply>\n\
            <noise3d name='noise{layer}' type='float'>{point}</noise3d>\n\
            <mix name='mix{layer}' type='color3'>{color}{below}{share}</mix>\n"
        );
    }
    let (color, shader) = (
        link("base_color", "color3", "mix", layers),
        link("surfaceshader", "surfaceshader", "s", 0),
    );
    text + &format!(
        "<standard_surface name='s0' type='surfaceshader'>{color}</standard_surface>\
        <surfacematerial name='m' type='material'>{shader}</surfacematerial></materialx>"
    )
}

/// Times `files`, or without any, documents of its own.
pub fn run(files: &[&String]) {
    let folder = tempfile::tempdir().unwrap();
    let mut files: Vec<PathBuf> = files.iter().map(PathBuf::from).collect();
    if files.is_empty() {
        for layers in [3, 33, 333] {
            files.push(folder.path().join(format!("{} nodes.mtlx", 3 * layers + 4)));
            std::fs::write(files.last().unwrap(), document(layers)).unwrap();
        }
    }
    let program = |verb: &str, from: &Path, to: &Path| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shadeloom"));
        let status = command.arg(verb).arg(from).arg("-o").arg(to).stderr(Stdio::null()).status();
        assert!(status.unwrap().success(), "cannot {verb} {}", from.display());
    };
    println!("| document | import and export |\n|---|--:|");
    let mut count = 0;
    for file in &files {
        // New paths each time, since a file that would not change is not written.
        let convert = || {
            count += 1;
            let graph = folder.path().join(format!("{count}.loom.json"));
            program("import", file, &graph);
            program("export", &graph, &graph.with_extension("wgsl"));
        };
        let name = file.file_stem().unwrap().display();
        println!("| {name} | {:.1} |", Samples::of(convert).percentile(50));
    }
    println!();
}
