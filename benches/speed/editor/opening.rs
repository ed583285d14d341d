//! From a file of 1,000 nodes on disk to the end of the first frame that shows them, without the
//! preview: in an editor that is running, and in a new one, which also loads its fonts and its
//! nodes' library. The window and its device exist already, as a browser does for the peer.

use super::graphs;
use super::window::{self, EXAMPLES, Window};
use crate::Samples;
use shadeloom_editor::Start;
use shadeloom_graph::{Graph, store};

pub fn run(files: &[&String]) {
    let (gpu, folder) = (window::gpu(), tempfile::tempdir().unwrap());
    let path = folder.path().join("graph.loom.json");
    super::table(
        "Opening, to the first frame: median, ms",
        &["graph", "nodes", "in a running editor", "in a new editor"],
    );
    for (name, graph) in graphs::chosen(files, 1_000) {
        store::save(&graph, &path, EXAMPLES).unwrap();
        let (mut running, mut new) = (Samples(Vec::new()), Samples(Vec::new()));
        for _ in 0..5 {
            let open = || Start::File(path.clone(), store::open(&path).unwrap().into());
            drop(new.time(|| Window::open(&gpu, open())));
            let mut window = Window::editing(&gpu, Graph::default());
            running.time(|| window.drop_file(&path));
            assert_eq!(window.graph().nodes.len(), graph.nodes.len());
        }
        let [running, new] = [running, new].map(|mut samples| samples.percentile(50));
        println!("| {name} | {} | {running:.1} | {new:.1} |", graph.nodes.len());
    }
}
