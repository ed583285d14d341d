//! Most changed bytes only make a syntax error. These changes keep the syntax.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use shadeloom_graph::edit::{fragment::Selection, structure};
use shadeloom_graph::library::{self, Role};
use shadeloom_graph::{Analysis, Edit, Graph, InputRef, Library, Link, Type, Value, file};

const NUMBERS: [f32; 12] =
    [0.0, -0.0, 1.0, -1.0, 0.5, 2.0, 1e-45, 1e-20, 1e20, 4294967296.0, f32::MAX, f32::MIN];
const NAMES: [&str; 10] =
    ["in", "fn", "sin", "host", "params", "_", "__a", "1", "é\n*/ //", "a\u{2028}\rb"];

/// A mutator that uses `change` two times in three, and libFuzzer's own otherwise.
pub fn with(
    change: fn(&str, &mut Rng) -> Option<String>,
    data: &mut [u8],
    size: usize,
    max_size: usize,
    seed: u32,
) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    let text = str::from_utf8(&data[..size]).ok().filter(|_| rng.u8(..3) > 0);
    match text.and_then(|text| change(text, &mut rng)).filter(|new| new.len() <= max_size) {
        Some(new) => {
            data[..new.len()].copy_from_slice(new.as_bytes());
            new.len()
        }
        None => fuzzer_mutate(data, size, max_size),
    }
}

/// Makes a few of the edits that a user could.
pub fn graph(text: &str, rng: &mut Rng) -> Option<String> {
    let mut graph = file::parse(text).ok()?;
    for _ in 0..rng.u8(1..4) {
        let inside = rng.choice(graph.subgraphs.keys()).filter(|_| rng.bool()).cloned();
        let edit = match inside {
            Some(name) => {
                let sheet = std::sync::Arc::new(graph.clone()).inside(&name)?;
                Edit::Inside(name, edit(&sheet, rng)?.into())
            }
            None => edit(&graph, rng)?,
        };
        graph = edit.apply(&graph, Library::builtin()).unwrap_or(graph);
    }
    Some(file::to_text(&graph))
}

fn edit(graph: &Graph, rng: &mut Rng) -> Option<Edit> {
    let library = Library::builtin();
    let analysis = Analysis::new(graph, library);
    let any_node = |rng: &mut Rng| {
        let id = rng.choice(graph.nodes.keys())?;
        Some((id.clone(), analysis.node(graph.index_of(id)?).def?))
    };
    let any_output = |rng: &mut Rng| {
        let (id, def) = any_node(rng)?;
        Some(Link::new(&id, &rng.choice(&def.outputs)?.name))
    };
    let (id, def) = any_node(rng)?;
    let input = rng.choice(&def.inputs).map(|input| InputRef::new(&id, &input.name));
    // A new node takes the place of whatever fed the input, and is fed by that in turn.
    let splice = |add: Edit, first: Option<InputRef>, last: Link| {
        let to = input.clone()?;
        let old = graph.input(&to).and_then(|old| old.link()).cloned();
        let feed = old.zip(first).map(|(old, first)| Edit::Link(old, first));
        Some(Edit::Batch([add, Edit::Link(last, to)].into_iter().chain(feed).collect()))
    };
    Some(match rng.u8(..16) {
        0..=4 => {
            let new = rng.choice(library.iter().collect::<Vec<_>>())?;
            let fresh = graph.fresh_node_id(&new.ty);
            let first = rng.choice(&new.inputs).map(|input| InputRef::new(&fresh, &input.name));
            let last = Link::new(&fresh, &rng.choice(&new.outputs)?.name);
            splice(Edit::SetNode(fresh, library.starter(&new.ty)), first, last)?
        }
        5..=7 => Edit::Link(any_output(rng)?, input?),
        8 | 9 => {
            let numbers = [(); 4].map(|()| NUMBERS[rng.usize(..NUMBERS.len())]);
            Edit::SetValue(input?, Value::new(&numbers[..rng.usize(1..=4)])?)
        }
        10 => {
            let setting = rng.choice(&def.settings)?;
            let value = match &setting.range {
                Some(range) => rng.u32(range.clone()).into(),
                None => rng.choice(&setting.choices)?.as_str().into(),
            };
            Edit::SetSetting(id, setting.name.clone(), Some(value))
        }
        11 if rng.bool() => Edit::SetMuted(id, rng.bool()),
        11 => Edit::SetLabel(id, rng.choice(NAMES)?.into()),
        12 => Selection::of(id).removal(),
        13 if def.role == Role::Subgraph => structure::expand(graph, &analysis, &id).ok()?.0,
        13 => {
            let nodes = graph.nodes.keys().filter(|_| rng.u8(..3) == 0).cloned().collect();
            let selection = Selection { nodes, ..Selection::default() };
            structure::collapse(graph, &analysis, &selection).ok()?.edit
        }
        14 => {
            let ty = Type::with_width(rng.usize(1..=4));
            let ([start, end], add) = structure::new_loop(graph, [0.0; 2], ty);
            splice(add, Some(InputRef::new(&start, "value")), Link::new(&end, "value"))?
        }
        _ => {
            let name = rng.choice(graph.parameters.keys())?.clone();
            Edit::RenameParameter(name, rng.choice(NAMES)?.into())
        }
    })
}

/// Changes values in a stream of JSON objects: to an odd one, or to another that the same key has.
pub fn json(text: &str, rng: &mut Rng) -> Option<String> {
    use serde_json::{Value as Json, json};
    fn leaves<'a>(key: &'a str, value: &'a mut Json, found: &mut Vec<(&'a str, &'a mut Json)>) {
        match value {
            Json::Object(fields) => fields.iter_mut().for_each(|(key, part)| leaves(key, part, found)),
            Json::Array(items) => items.iter_mut().for_each(|item| leaves(key, item, found)),
            leaf => found.push((key, leaf)),
        }
    }
    let mut objects: Vec<Json> = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>().ok()?;
    let mut found = Vec::new();
    objects.iter_mut().for_each(|object| leaves("", object, &mut found));
    for _ in 0..rng.u8(1..4) {
        let place = rng.choice(0..found.len())?;
        let alike: Vec<_> = found.iter().filter(|(key, _)| *key == found[place].0).collect();
        *found[place].1 = match rng.u8(..8) {
            0 => json!(rng.choice(NUMBERS)?),
            1 => json!(rng.choice(NAMES)?),
            2 => json!(rng.i8(-2..24)),
            3 => Json::Null,
            _ => rng.choice(alike)?.1.clone(),
        };
    }
    Some(objects.iter().map(|object| format!("{object}\n")).collect())
}

/// Puts one of the text's words in place of another, once or throughout, or copies a line.
pub fn code(text: &str, rng: &mut Rng) -> Option<String> {
    if rng.u8(..4) == 0 {
        let mut lines: Vec<_> = text.lines().collect();
        let line = *rng.choice(&lines)?;
        lines.insert(rng.usize(..=lines.len()), line);
        return Some(lines.join("\n"));
    }
    let tokens = library::tokenize(text);
    let (place, &(_, old)) = rng.choice(tokens.iter().enumerate())?;
    let new = if rng.u8(..4) == 0 { rng.choice(NAMES)? } else { rng.choice(&tokens)?.1 };
    let is_throughout = rng.bool();
    let changed = tokens.iter().enumerate().flat_map(|(at, &(lead, token))| {
        [lead, if at == place || is_throughout && token == old { new } else { token }]
    });
    Some(changed.collect())
}

/// Adds a tag about one of the node's ports, or else changes its [`code`].
pub fn node_file(text: &str, rng: &mut Rng) -> Option<String> {
    const TAGS: &str = "in $ default=white,in $ default=1,in $ default=mesh.uv0,\
        in $ default=host.world_from_object,in $ default=surface.depth,in $ stage=vertex,\
        in $ stage=pixel,in $ any_width,in $ color,in $ whole,out out bounds=0..0,\
        out $ bounds=inf..inf,setting $ a | b,stage pixel,when $ > 0,when some $ == $,\
        when $ is fractional,when $ is default,when T == vec2f,when stage == pixel,scalar $,inline";
    if rng.u8(..3) > 0 {
        return code(text, rng);
    }
    let tokens = library::tokenize(text);
    let typed: Vec<_> = tokens.windows(2).filter(|pair| pair[1].1 == ":").collect();
    let tag = rng.choice(TAGS.split(',').collect::<Vec<_>>())?;
    let tag = tag.replace('$', rng.choice(typed)?[0].1);
    let is_for_body = ["when", "scalar", "inline"].iter().any(|start| tag.starts_with(start));
    let at = if is_for_body { text.rfind("\nfn ")? } else { text.find('\n')? };
    Some(format!("{}\n//! @{tag}{}", &text[..at], &text[at..]))
}
