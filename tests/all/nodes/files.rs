//! The syntax of node files.

use crate::support::*;
use serde_json::json;
use shadeloom_graph::*;

#[test]
fn a_node_is_one_file() {
    let text = "//! Wobble\n//! Test.\n//! @setting speed slow | fast\n//! @in x default=3\n\n\
        //! @when speed == fast\nfn wobble(x: T) -> T {\n    let t = host.time * mesh.uv0.x;\n    return x + t;\n}\n\n\
        fn wobble(x: T) -> T {\n    return x - 1.0;\n}\n";
    let mut library = Library::builtin().clone();
    library.add("mine", "wobble", &text.replace('\n', "\r\n")).unwrap();
    for (speed, expected) in [("slow", 2.0), ("fast", 3.6)] {
        let graph =
            showing("w.out", json!({"w": {"type": "wobble", "settings": {"speed": speed}}}));
        let shader = shadeloom_codegen::compile(&graph, &library).unwrap();
        assert_near(&evaluate(&shader, &graph, 0)[..1], &[expected]);
    }
}
