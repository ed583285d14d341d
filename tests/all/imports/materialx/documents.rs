//! Graphs, definitions, includes, colour spaces, units and older versions.

use super::*;
use shadeloom_graph::Parameter;

const SCALED: &str = "
    <nodedef name='ND_scaled' node='scaled'>
      <input name='by' type='float' value='2'/><input name='at' type='vector2' defaultgeomprop='UV0'/>
      <output name='u' type='float'/><output name='both' type='vector2'/>
    </nodedef>
    <nodegraph name='NG_scaled' nodedef='ND_scaled'>
      <multiply name='m' type='vector2'>
        <input name='in1' type='vector2' interfacename='at'/><input name='in2' type='float' interfacename='by'/>
      </multiply>
      <separate2 name='s' type='multioutput'><input name='in' type='vector2' nodename='m'/></separate2>
      <output name='u' type='float' nodename='s' output='outx'/><output name='both' type='vector2' nodename='m'/>
    </nodegraph>";

const USES_SCALED: &str = "
    <scaled name='a' type='multioutput'/>
    <scaled name='b' type='multioutput'><input name='by' type='float' value='10'/></scaled>
    <add name='it' type='vector2'>
      <input name='in1' type='vector2' nodename='a' output='both'/><input name='in2' type='float' nodename='b' output='u'/>
    </add>";

#[test]
fn a_definition_is_one_subgraph() {
    let imported = import(&format!("{SCALED}{USES_SCALED}"));
    assert_gives(&imported, [3.6, 4.8, 0.0]);
    assert_eq!(imported.graph.subgraphs.keys().map(|name| &**name).collect::<Vec<_>>(), ["scaled"]);
    assert!(imported.graph.all_nodes().all(|node| node.at.is_some()));
}

#[test]
fn an_include_keeps_its_own_color_space_and_namespace() {
    let folder = tempfile::tempdir().unwrap();
    let gray = node("constant", "gray", "color3", "value:color3=0.5,0.5,0.5");
    let library = format!(
        "<materialx version='1.39' colorspace='g22_rec709' namespace='lib'>{SCALED}{gray}</materialx>"
    );
    std::fs::write(folder.path().join("library.mtlx"), library).unwrap();
    let includes = "<xi:include href='library.mtlx'/><xi:include href='./library.mtlx'/>\
        <xi:include href='libraries/stdlib/stdlib_defs.mtlx'/>";
    let import =
        |body: &str| import_in(folder.path(), &document(&format!("{includes}{body}")), None);
    assert_gives(
        &import(&USES_SCALED.replace("<scaled name='a'", "<lib:scaled name='a'")).unwrap(),
        [3.6, 4.8, 0.0],
    );
    let sum = node("add", "it", "color3", "in1:color3<lib:gray;in2:color3=0.5,0,0");
    assert_gives(&import(&sum).unwrap(), [0.717638, 0.217638, 0.217638]);
}

#[test]
fn interface_inputs_are_parameters_in_their_order() {
    let imported = import(
        "<nodegraph name='first'>
          <input name='gain' uiname='Gain' type='float' value='2' uimin='0' uimax='4'/>
          <input name='unused' type='float' value='1'/>
          <input name='tint' type='color3' value='0.5,1,0' colorspace='srgb_texture'/>
          <multiply name='m' type='color3'>
            <input name='in1' type='color3' interfacename='tint'/><input name='in2' type='float' interfacename='gain'/>
          </multiply>
          <output name='out' type='color3' nodename='m'/>
        </nodegraph>",
    );
    assert_gives(&imported, [0.428082, 2.0, 0.0]);
    let parameters: Vec<_> =
        imported.graph.parameters.iter().map(|(name, it)| (&**name, it)).collect();
    assert!(matches!(
        parameters[..],
        [
            ("Gain", Parameter::Value { range: Some([0.0, 4.0]), .. }),
            ("tint", Parameter::Value { is_color: true, .. })
        ]
    ));
}

#[test]
fn values_come_to_metres_degrees_and_our_primaries() {
    let constant = |ty: &str, rest: &str| {
        import(&format!(
            "<constant name='c' type='{ty}'><input name='value' type='{ty}' {rest}/></constant>"
        ))
    };
    assert_gives(
        &constant("vector2", "value='1,2' unit='foot' unittype='distance'"),
        [0.3048, 0.6096, 0.0],
    );
    assert_gives(&constant("float", "value='0.1' unit='radian' unittype='angle'"), [5.729578; 3]);
    assert_gives(
        &constant("color4", "value='1,0,0,1' colorspace='acescg'"),
        [1.705051, -0.130256, -0.024003],
    );
    assert_gives(
        &constant("vector3", "value='0.5,0,0' colorspace='srgb_texture'"),
        [0.5, 0.0, 0.0],
    );
}

#[test]
fn older_nodes_keep_their_meaning() {
    let old = |version: &str, body: &str| {
        try_import(&format!("<materialx version='{version}'>{body}</materialx>")).unwrap()
    };
    let angle = node("atan2", "it", "float", "in1:float=1;in2:float=0");
    assert_gives(&old("1.37", &angle), [0.0; 3]);
    assert_gives(&old("1.38", &angle), [std::f32::consts::FRAC_PI_2; 3]);
    assert_gives(
        &old("1.38", &node("swizzle", "it", "color3", "in:color2=2,3;channels:string=a1r")),
        [3.0, 1.0, 2.0],
    );
    let compare = "<compare name='it' type='float'><input name='intest' type='float' value='1'/>
        <parameter name='cutoff' type='float' value='2'/><input name='in1' type='float' value='5'/></compare>";
    assert_gives(&old("1.36", compare), [5.0; 3]);
    let channels = "<position name='p' type='vector3'/><output name='o' type='vector2' nodename='p' channels='yx'/>";
    assert_gives(&old("1.38", channels), [0.4, -0.2, 0.0]);
}

#[test]
fn older_materials_bind_inherit_and_override() {
    let unlit = |version: &str, body: &str| {
        let text = format!("<materialx version='{version}'>{body}</materialx>");
        import_in(tempfile::tempdir().unwrap().path(), &text, Some("m")).unwrap()
    };
    let inherited = "
        <material name='base'><shaderref name='s' node='surface_unlit'>
          <bindinput name='emission' type='float' value='2'/><bindinput name='emission_color' type='color3' value='1,1,1'/>
        </shaderref></material>
        <material name='m' inherit='base'><shaderref name='s'><bindinput name='emission_color' type='color3' value='0,1,2'/></shaderref></material>";
    assert_gives(&unlit("1.37", inherited), [0.0, 2.0, 4.0]);
    let oldest = "
        <opgraph name='g'>
          <constant name='c' type='color3'><parameter name='color' type='color3' value='1,0,2'/></constant>
          <output name='o' type='color3'><parameter name='in' type='opgraphnode' value='c'/></output>
        </opgraph>
        <shader name='s' shadertype='surface' shadername='surface_unlit'>
          <input name='emission_color' type='color3' graphname='g' graphoutput='o'/>
          <input name='emission' type='float' value='1' publicname='glow'/>
        </shader>
        <material name='m'><shaderref name='s'/><override name='glow' type='float' value='3'/></material>";
    assert_gives(&unlit("1.22", oldest), [3.0, 0.0, 6.0]);
}

#[test]
fn several_outputs_are_listed_and_one_is_chosen_by_its_path() {
    let text = document(
        "<nodegraph name='g'><position name='p' type='vector3'/><texcoord name='t' type='vector2'/>
        <output name='a' type='vector3' nodename='p'/><output name='b' type='vector2' nodename='t'/></nodegraph>",
    );
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(import_in(folder.path(), &text, None).unwrap_err().choices, ["g/a", "g/b"]);
    assert_gives(&import_in(folder.path(), &text, Some("g/b")).unwrap(), [0.3, 0.9, 0.0]);
    let listed = run(folder.path(), "import it.mtlx");
    assert_eq!(listed.status, Some(1));
    assert!(listed.stderr.contains("  g/a\n  g/b\n") && listed.stderr.contains("--element"));
    assert!(run(folder.path(), "import it.mtlx --element g/c").stderr.contains("it has g/a, g/b"));
    assert_eq!(run(folder.path(), "import it.mtlx --element g/a").status, Some(0));
    assert_eq!(run(folder.path(), "import .").status, Some(0));
    let all = "check it.loom.json it.g_a.loom.json it.g_b.loom.json";
    assert_eq!(run(folder.path(), all).status, Some(0));
}
