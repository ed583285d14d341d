//! MaterialX's own examples and tests, and its pictures of them.

use crate::support::*;
use shadeloom_graph::Library;
use shadeloom_import::{Importer, Severity};

#[test]
fn every_example_material_compiles_and_lacks_only_what_cannot_be_shown() {
    let Some(folder) = corpus("materialx") else { return };
    let (mut importer, mut shaders) = (Importer::default(), Vec::new());
    for path in shadeloom_import::files_in(&folder.join("resources/Materials/Examples")) {
        importer.element = None;
        let choices = importer.import(&path).err().map(|error| error.choices);
        assert_ne!(choices, Some(Vec::new()), "{}", path.display());
        for element in choices.map_or(vec![None], |all| all.into_iter().map(Some).collect()) {
            importer.element = element;
            let imported = importer.import(&path).unwrap();
            for error in imported.remarks.iter().filter(|one| one.severity == Severity::Error) {
                let is_expected =
                    ["cannot be shown", "BSDFs"].iter().any(|words| error.message.contains(words));
                assert!(is_expected, "{}: {error}", path.display());
            }
            let shader =
                shadeloom_codegen::compile_picture(&imported.graph, Library::builtin()).unwrap();
            shadeloom_codegen::validate(&shader, &imported.graph).unwrap();
            shaders.push((imported.graph.name, shader.wgsl));
        }
    }
    assert!(shaders.len() > 20);
    assert_eq!(crate::browser::complaints(&shaders), [""; 0]);
}

#[test]
fn outputs_match_the_pictures_that_materialx_draws() {
    const SIZE: u32 = 32;
    // The reference was drawn with no units, and with no images.
    const MISDRAWN: [&str; 3] =
        ["rotate_vector2/out", "hextiledimage_color4_output", "hextiledimage_color3_output"];
    let Some((documents, pictures)) = corpus("materialx").zip(corpus("materialx-pictures")) else {
        return;
    };
    let expected = image::open(pictures.join("expected.png")).unwrap().into_rgb8();
    let (scratch, mut different) = (tempfile::tempdir().unwrap(), Vec::new());
    let cases = std::fs::read_to_string(pictures.join("cases.tsv")).unwrap();
    for (tile, (document, element)) in
        (0..).zip(cases.lines().filter_map(|line| line.split_once('\t')))
    {
        let mut import = program(scratch.path());
        import.arg("import").arg(documents.join(document));
        let done = finish(import.args(["--element", element, "-o", "it.loom.json", "--force"]));
        assert_eq!(done.status, Some(0), "{}", done.stderr);
        let picture = render(scratch.path(), &format!("it.loom.json --flat --size {SIZE}x{SIZE}"));
        let wrong = picture.enumerate_pixels().filter(|&(x, y, ours)| {
            let theirs = expected.get_pixel(x, tile * SIZE + y);
            ours.0.iter().zip(theirs.0).any(|(ours, theirs)| ours.abs_diff(theirs) > 3)
        });
        different.extend((wrong.count() * 100 > 3 * (SIZE * SIZE) as usize).then_some(element));
    }
    assert_eq!(different, MISDRAWN);
}
