//! Graphs as their authors saved them.

use crate::support::*;
use shadeloom_import::{Importer, Severity};

#[test]
fn real_graphs_import_whole_unless_they_have_hlsl_or_lack_a_subgraph() {
    let Some(folder) = corpus("unity") else { return };
    let (mut importer, mut shaders) = (Importer::default(), Vec::new());
    for line in std::fs::read_to_string(folder.join("INDEX.tsv")).unwrap().lines().skip(1) {
        let [path, _, _, _, has_hlsl, lacks_subgraph, _] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let imported = importer.import(&folder.join(path)).unwrap();
        let says =
            |words: &str| imported.remarks.iter().any(|remark| remark.message.contains(words));
        assert_eq!(
            [says("Unity's Custom Function"), says("Unity's subgraph")],
            [has_hlsl == "1", lacks_subgraph == "1"],
            "{path}"
        );
        for error in imported.remarks.iter().filter(|remark| remark.severity == Severity::Error) {
            assert!(
                ["Unity's Custom Function", "Unity's subgraph"]
                    .iter()
                    .any(|start| error.message.starts_with(start)),
                "{path}: {error}"
            );
        }
        let shader = shadeloom_codegen::compile_picture(
            &imported.graph,
            shadeloom_graph::Library::builtin(),
        )
        .unwrap();
        shadeloom_codegen::validate(&shader, &imported.graph).unwrap();
        shaders.push((path.into(), shader.wgsl));
    }
    assert_eq!(crate::browser::complaints(&shaders), [""; 0]);
}
