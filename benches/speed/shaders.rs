//! The GPU time of generated shaders, against those in `handwritten/`, which draw the same pictures.
//!
//! A heavy example is timed as its preview. An effect's shader is too cheap to show there, so each of
//! its stages gets a load of its own: for pixels, the preview many times over with nothing written;
//! for vertices, a dense mesh or a crowd in a small picture. The generated shader also runs against
//! itself, which shows the noise. A software driver draws smaller loads.

use crate::timer::{EXAMPLES, Load, Timer, with_text};
use shadeloom_graph::{Graph, Library, MeshSource};
use shadeloom_render::Crowd;

/// The share of drawn pixels that may differ, since rounding moves edges and fractals magnify it.
const MOST_DIFFERING: f64 = 0.01;

/// How an effect gets many vertices.
enum Many {
    /// A mesh, given about the root of the number of its vertices.
    Dense(fn(u32) -> String),
    Instances,
}

const EFFECTS: [(&str, Many); 6] = [
    ("shatter", Many::Dense(|side| format!("sphere:radius=1,segments={side}"))),
    ("spin", Many::Dense(|side| format!("torus:segments={}", side * 3 / 2))),
    ("river", Many::Dense(|side| format!("plane:width=7,depth=39,columns={side},rows={side}"))),
    ("billboard", Many::Instances),
    ("tiles", Many::Dense(|side| format!("quad:columns={side},rows={side}"))),
    ("glow_stick", Many::Instances),
];
const HEAVY: [&str; 3] = ["fractal", "nebula", "raymarch"];

pub fn run() {
    let timer = Timer::new();
    let is_software = timer.renderer.is_software();
    println!(
        "| graph | load | generated | by hand | ratio | against itself | pixels that differ |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (name, many) in EFFECTS {
        let mut graph = EXAMPLES.open(name).unwrap();
        let (size, side) = if is_software { ([480, 270], 150) } else { ([1920, 1080], 1000) };
        let pixels = Load { layers: 8, ..Load::preview(size).unwritten() };
        row(&timer, name, &graph, "pixels", &pixels);

        let mut vertices = Load::preview([64, 64]);
        match many {
            Many::Dense(mesh) => graph.preview.mesh = Some(MeshSource::Builtin(mesh(side))),
            Many::Instances => vertices.picture.crowd = Crowd { size: [side / 2; 2] },
        }
        row(&timer, name, &graph, "vertices", &vertices);
    }
    for name in HEAVY {
        let size = if is_software { [320, 180] } else { [1920, 1080] };
        let load = Load { seconds: 3.0, ..Load::preview(size) };
        row(&timer, name, &EXAMPLES.open(name).unwrap(), "preview", &load);
    }
    println!();
}

fn row(timer: &Timer, name: &str, graph: &Graph, title: &str, load: &Load) {
    const HANDWRITTEN: include_dir::Dir =
        include_dir::include_dir!("$CARGO_MANIFEST_DIR/benches/speed/handwritten");
    let generated = shadeloom_codegen::compile(graph, Library::builtin()).unwrap();
    let text = HANDWRITTEN.get_file(format!("{name}.wgsl")).unwrap().contents_utf8().unwrap();
    let by_hand = with_text(&generated, generated.interface.host_wgsl() + text);

    let [generated, by_hand, again] =
        &timer.compare(graph, &[&generated, &by_hand, &generated], load)[..]
    else {
        unreachable!("there is a timing for each shader")
    };
    let differing = by_hand.differing / generated.covered;
    println!(
        "| `{name}` | {title} | {:.3} | {:.3} | {:.3} | {:.3} | {:.2}% |",
        generated.ms,
        by_hand.ms,
        by_hand.ratio.recip(),
        again.ratio,
        differing * 100.0
    );
    assert!(differing <= MOST_DIFFERING, "the two shaders of {name} draw different pictures");
}
