//! Bad documents.

use super::*;

#[track_caller]
fn assert_fails(text: &str, words: &str) {
    let cause = try_import(text).unwrap_err().cause;
    assert!(cause.contains(words), "{cause}");
}

#[test]
fn malformed_xml_names_its_line() {
    assert_fails("", "no <materialx> element");
    assert_fails("\n<html/>", "<html> on line 2");
    assert_fails("<materialx>\n<add name='a'>", "<add> \"a\" on line 2 is never closed");
    assert_fails(&document("<add name='a'>\n</mix>"), "line 3, within <add> \"a\" on line 2");
    assert_fails(&document("<add name=a/>"), "<add> on line 2: its attributes are malformed");
    let short = node("add", "a", "color3", "in1:color3=1,2");
    assert_fails(
        &document(&short),
        "<input> \"a/in1\" on line 2: \"1,2\" is not a value of type color3",
    );
}

#[test]
fn entities_are_not_expanded() {
    let body = "<constant name='c'><input name='value' value='&one;'/></constant>";
    let text = format!("<!DOCTYPE materialx [<!ENTITY one '1'>]>{}", document(body));
    assert_fails(&text, "<input> on line 2: `value` has the entity &one;");
}

#[test]
fn includes_must_be_there_and_must_end() {
    let include = |name: &str| document(&format!("<xi:include href='{name}'/>"));
    assert_fails(
        &include("absent.mtlx"),
        "<xi:include> on line 2: there is no file \"absent.mtlx\"",
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("other.mtlx"), include("it.mtlx")).unwrap();
    let cause = import_in(folder.path(), &include("other.mtlx"), None).unwrap_err().cause;
    assert!(
        cause.ends_with("line 2: the includes form a loop: it.mtlx → other.mtlx → it.mtlx"),
        "{cause}"
    );
    for number in 0..40 {
        let next = include(&format!("{}.mtlx", number + 1));
        std::fs::write(folder.path().join(format!("{number}.mtlx")), next).unwrap();
    }
    assert!(
        import_in(folder.path(), &include("0.mtlx"), None).unwrap_err().cause.contains("32 deep")
    );
}

#[test]
fn an_unknown_node_or_a_broken_link_is_a_placeholder() {
    let imported = import(&node("sparkle", "it", "color3", "size:float<gone"));
    assert!(!imported.is_complete());
    let said = messages(&imported).join("\n");
    assert!(said.contains("<sparkle> \"it\" on line 2: this kind of node is not known"), "{said}");
    assert!(said.contains("<input> \"it/size\" on line 2: there is no node \"gone\""), "{said}");
}

/// Definitions `d0` to `dN`, each of which uses the next twice.
fn doubling(count: usize, ty: &str, last: &str) -> String {
    let define = |number: usize| {
        let next = if number + 1 == count { last.into() } else { format!("d{}", number + 1) };
        let nodes = node(&next, "a", ty, "") + &node(&next, "b", ty, "");
        let sum = node("mix", "c", ty, &format!("fg:{ty}<a;bg:{ty}<b"));
        format!(
            "<nodedef name='D{number}' node='d{number}'><output name='out' type='{ty}'/></nodedef>\
            <nodegraph name='G{number}' nodedef='D{number}'>{nodes}{sum}<output name='out' type='{ty}' nodename='c'/></nodegraph>"
        )
    };
    document(&((0..count).map(define).collect::<String>() + &node("d0", "it", ty, "")))
}

#[test]
fn cycles_depth_and_growth_are_limited() {
    let cycle =
        node("sin", "a", "float", "in:float<a") + "<output name='o' type='float' nodename='a'/>";
    assert_fails(&document(&cycle), "<sin> \"a\" on line 2: it reads its own result");
    assert_fails(&document(&"<nodegraph>".repeat(100)), "more than 32 deep");
    assert_fails(&doubling(2, "float", "d0"), "its definition uses itself");
    assert_fails(&doubling(40, "float", "time"), "definitions lie more than 32 deep");
    assert_fails(&doubling(30, "surfaceshader", "surface_unlit"), "more than 100000 nodes");
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let link = |number: usize| {
        node("sin", &format!("n{number}"), "float", &format!("in:float<n{}", number + 1))
    };
    let body = (0..20_000).map(link).collect::<String>() + &node("time", "n20000", "float", "");
    let imported = import(&body);
    assert!(imported.is_complete());
    assert_eq!(imported.graph.nodes.len(), 20_002);
}

#[test]
fn what_materialx_itself_lets_pass_is_read_and_any_doubt_is_reported() {
    let red = node("constant", "it", "color3", "value:color3=1,0,0");
    assert_gives(&import(&red.replacen('>', " doc='R&D &amp; more &'>", 1)), [1.0, 0.0, 0.0]);
    let newer = try_import(&document(&red).replace("1.39", "2.0")).unwrap();
    assert_eq!(messages(&newer), ["its version is newer than 1.39, and is read as that"]);
    let twice = document(&format!("{red}\n{red}"));
    let imported = import_in(tempfile::tempdir().unwrap().path(), &twice, Some("it")).unwrap();
    assert!(messages(&imported)[0].ends_with("on line 3 has the same name, and is left out"));
}
