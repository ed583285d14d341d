//! Shading models.

use super::*;
use shadeloom_graph::{Blend, Edit, Graph, Input, Library};

fn material(tag: &str, inputs: &str) -> Imported {
    let material = node("surfacematerial", "m", "material", "surfaceshader:surfaceshader<s");
    import(&(node(tag, "s", "surfaceshader", inputs) + &material))
}

#[track_caller]
fn assert_lit(graph: &Graph, expected: &[(&str, &[f32])]) {
    let (_, output) = graph.node_of_type("lit_output").unwrap();
    for (name, numbers) in expected {
        let Some(Input::Value(value)) = output.inputs.get(name) else {
            panic!("{name}: {output:?}")
        };
        assert_near(value.numbers(), numbers);
    }
}

#[test]
fn each_model_fills_the_lit_output() {
    let standard = "base:float=0.5;base_color:color3=1,0.5,0;metalness:float=0.25;coat:float=0.5;\
        coat_color:color3=0,1,1;sheen:float=0.5;emission:float=2;emission_color:color3=0,0,1";
    let open = "base_weight:float=0.5;base_color:color3=1,0.5,0;base_metalness:float=0.25;coat_weight:float=0.5;\
        coat_color:color3=0,1,1;fuzz_weight:float=0.5;emission_luminance:float=2;emission_color:color3=0,0,1";
    let gltf = "base_color:color3=0.25,0.25,0;metallic:float=0.25;clearcoat:float=0.5;\
        sheen_color:color3=0.5,0.5,0.5;emissive:color3=0,0,1;emissive_strength:float=2";
    let usd = "diffuseColor:color3=0.25,0.25,0;metallic:float=0.25;clearcoat:float=0.5;\
        emissiveColor:color3=0,0,2;roughness:float=0.7";
    for (tag, inputs, roughness) in [
        ("standard_surface", standard, 0.2),
        ("open_pbr_surface", open, 0.3),
        ("gltf_pbr", gltf, 1.0),
        ("UsdPreviewSurface", usd, 0.7),
    ] {
        let imported = material(tag, inputs);
        assert_eq!(messages(&imported), [""; 0]);
        let graph = &imported.graph;
        assert_eq!((graph.nodes.len(), graph.material.blend), (1, Blend::Opaque), "{tag}");
        assert_lit(
            graph,
            &[("base_color", &[0.25, 0.25, 0.0]), ("metallic", &[0.25]), ("coat", &[0.5])],
        );
        assert_lit(graph, &[("roughness", &[roughness]), ("emission", &[0.0, 0.0, 2.0])]);
        if inputs != usd {
            assert_lit(graph, &[("sheen_color", &[0.5; 3])]);
        }
    }
}

#[test]
fn opacity_blends_or_clips() {
    let blend = |tag, inputs| material(tag, inputs).graph.material.blend;
    assert_eq!(blend("standard_surface", "opacity:color3=0.5,0.5,0.5"), Blend::Alpha);
    assert_eq!(blend("surface_unlit", "opacity:float=0.5"), Blend::Alpha);
    assert_eq!(blend("gltf_pbr", "alpha:float=0.5"), Blend::Opaque);
    assert_eq!(blend("gltf_pbr", "alpha:float=0.5;alpha_mode:integer=2"), Blend::Alpha);
    assert_eq!(blend("UsdPreviewSurface", "opacity:float=0"), Blend::Premultiplied);
    let masked = material("gltf_pbr", "alpha:float=0.25;alpha_mode:integer=1").graph;
    assert_eq!(masked.material.blend, Blend::Opaque);
    assert_lit(&masked, &[("alpha", &[0.25]), ("alpha_clip", &[0.5])]);
}

#[test]
fn what_cannot_be_shown_is_one_placeholder_to_delete() {
    assert_eq!(
        messages(&material(
            "standard_surface",
            "subsurface_color:color3=1,0,0;transmission:float=0"
        )),
        [""; 0]
    );
    let imported =
        material("standard_surface", "subsurface:float=0.5;thin_film_thickness:float=300");
    assert!(!imported.is_complete());
    let [message] = &messages(&imported)[..] else { panic!("{:?}", imported.remarks) };
    assert!(message.starts_with(
        "<standard_surface> \"s\" on line 2: its subsurface scattering and thin film"
    ));
    let (graph, library) = (&imported.graph, Library::builtin());
    assert!(shadeloom_codegen::compile(graph, library).is_err());
    let placeholder = imported.remarks[0].node.clone().unwrap();
    let without =
        Edit::RemoveNodes([placeholder].into_iter().collect()).apply(graph, library).unwrap();
    let drawn = evaluate(&shadeloom_codegen::compile_picture(graph, library).unwrap(), graph, 0);
    assert_near(&drawn[..3], &color_of(&without));
}

#[test]
fn lesser_differences_are_warnings() {
    let imported = material("standard_surface", "specular_IOR:float=2;specular_color:color3=1,1,1");
    assert!(imported.is_complete());
    assert_eq!(
        messages(&imported),
        ["<standard_surface> \"s\" on line 2: its input specular_IOR has no effect here"]
    );
}

#[test]
fn a_defined_shader_is_written_out_and_surfaces_mix() {
    let body = "
        <nodedef name='ND_glow' node='glow'><input name='c' type='color3'/><output name='out' type='surfaceshader'/></nodedef>
        <nodegraph name='NG_glow' nodedef='ND_glow'>
          <surface_unlit name='u' type='surfaceshader'><input name='emission_color' type='color3' interfacename='c'/></surface_unlit>
          <output name='out' type='surfaceshader' nodename='u'/>
        </nodegraph>"
        .to_owned()
        + &node("glow", "a", "surfaceshader", "c:color3=1,0,0")
        + &node("glow", "b", "surfaceshader", "c:color3=0,0,1")
        + &node("mix", "it", "surfaceshader", "fg:surfaceshader<a;bg:surfaceshader<b;mix:float=0.25");
    assert_gives(&import(&body), [0.25, 0.0, 0.75]);
}

#[test]
fn a_node_inherits_the_inputs_that_it_does_not_set() {
    let heir = |name: &str, of: &str, inputs| {
        node("standard_surface", name, "surfaceshader", inputs).replacen(
            '>',
            &format!(" inherit='{of}'>"),
            1,
        )
    };
    let first =
        node("standard_surface", "a", "surfaceshader", "base_color:color3=1,0,0;metalness:float=1");
    let body = heir("c", "b", "") + &heir("b", "a", "metalness:float=0.5") + &first;
    let imported = import_in(tempfile::tempdir().unwrap().path(), &document(&body), Some("c"));
    assert_lit(&imported.unwrap().graph, &[("base_color", &[1.0, 0.0, 0.0]), ("metallic", &[0.5])]);
    for (of, cause) in [("c", "inherits in a loop"), ("d", "no node \"d\" to inherit from")] {
        assert!(try_import(&document(&heir("c", of, ""))).unwrap_err().cause.contains(cause));
    }
}

#[test]
fn what_has_no_weight_is_not_reported_and_a_large_displacement_gets_a_large_sphere() {
    assert_eq!(messages(&material("open_pbr_surface", "coat_ior:float=2")), [""; 0]);
    assert_eq!(
        material("open_pbr_surface", "coat_ior:float=2;coat_weight:float=1").remarks.len(),
        1
    );
    let displaced = |inputs| {
        let links = "surfaceshader:surfaceshader<s;displacementshader:displacementshader<d";
        import(
            &(node("standard_surface", "s", "surfaceshader", "")
                + &node("displacement", "d", "displacementshader", inputs)
                + &node("surfacematerial", "m", "material", links)),
        )
    };
    assert_eq!(messages(&displaced("scale:float=1")), [""; 0]);
    let mesh = displaced("displacement:float=0.5;scale:float=2").graph.preview.mesh;
    assert_eq!(
        mesh,
        Some(shadeloom_graph::MeshSource::Builtin("sphere:radius=20,segments=256".into()))
    );
}
