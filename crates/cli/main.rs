//! The `shadeloom` program: arguments and messages. The work is in the other crates.

mod arguments;
mod check;
mod export;
mod import;
mod listing;
mod merge;
mod mesh;
mod outputs;
mod progress;
mod render;

use anyhow::{Context, Result, anyhow};
use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use shadeloom_graph::store::{self, Bundle};
use shadeloom_graph::{Graph, Library, Parameter, ParameterName, Problem, Suggestion, file};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

/// It reads large graphs in half the time that the system's allocator takes, with far fewer page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: Bundle = Bundle(&include_dir::include_dir!("$CARGO_MANIFEST_DIR/graphs"));

fn main() -> ExitCode {
    quiet_mesa();
    let Arguments { graph, command } = Arguments::parse();
    let result = match command {
        None => edit(graph.as_deref()),
        Some(Command::Examples) => listing::examples(),
        Some(Command::Nodes { folder, json }) => listing::nodes(folder.as_deref(), json),
        Some(Command::Check { graphs, timings }) => check::run(&graphs, timings),
        Some(Command::Export(options)) => export::run(&options),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "shadeloom", &mut script);
            print(script)
        }
        Some(Command::Import(options)) => import::run(&options),
        Some(Command::Merge(options)) => merge::run(&options),
        Some(Command::Schema) => print(file::json_schema()),
        Some(Command::Render(options)) => render::run(*options),
        Some(Command::Mesh(options)) => mesh::run(options),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report(&error);
            ExitCode::FAILURE
        }
    }
}

fn report(error: &anyhow::Error) {
    format!("{error:#}").lines().for_each(|line| eprintln!("error: {line}"));
}

/// With no desktop session, Mesa's device-selection layer prints errors that are not errors.
#[expect(unsafe_code, reason = "changing the environment")]
fn quiet_mesa() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: this runs first in `main`, before any other thread exists.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

fn edit(name: Option<&Path>) -> Result<()> {
    use shadeloom_editor::Start;
    let start = match name {
        None => Start::Gallery,
        Some(name) if is_example(name) => Start::Example(name.to_string_lossy().into()),
        Some(name) if shadeloom_import::can_import(name) => {
            anyhow::ensure!(name.is_file(), "{}: no such file", name.display());
            Start::Import(name.into())
        }
        Some(name) => Start::File(name.into(), open(name)?.into()),
    };
    Ok(shadeloom_editor::run(start, EXAMPLES)?)
}

fn is_example(name: &Path) -> bool {
    !name.is_file() && EXAMPLES.names().any(|example| name == Path::new(example))
}

/// Opens a file, or else a bundled example.
fn open(name: &Path) -> Result<Graph> {
    let text = name.to_string_lossy();
    if is_example(name) {
        return EXAMPLES.open(&text).context("the example is missing");
    }
    if !name.exists() && !text.contains(['.', '/', '\\']) {
        return Err(anyhow!(
            "{text}: no such file or example{}",
            Suggestion::new(&text, EXAMPLES.names())
        ));
    }
    if shadeloom_import::can_import(name) && name.is_file() {
        return Err(anyhow!("{text}: this is not a graph yet; convert it with `shadeloom import`"));
    }
    Ok(store::open(name)?)
}

/// The nodes that the graph `name` can use.
fn library_for(name: &Path, graph: &Graph) -> Library {
    Library::for_graph(graph, (!is_example(name)).then_some(name))
}

/// Carries out the `option` NAME=VALUE on the graph `file`, and returns the parameter's name.
fn set(file: &Path, graph: &mut Graph, option: &str, assignment: &str) -> Result<ParameterName> {
    let in_option = || format!("{}: {option} {assignment}", file.display());
    // A parameter's name may itself hold `=`, and so may a path.
    let mut splits =
        assignment.match_indices('=').map(|(at, _)| (&assignment[..at], &assignment[at + 1..]));
    let Some((name, text)) = splits.rfind(|(name, _)| graph.parameters.contains_key(*name)) else {
        let name = assignment.split('=').next().unwrap_or_default();
        let suggestion = Suggestion::new(name, graph.parameters.keys().map(|name| &**name));
        return Err(anyhow!("the graph has no parameter {name:?}{suggestion}").context(in_option()));
    };
    match &mut graph.parameters[name] {
        Parameter::Texture(texture) => {
            texture.path = Some(std::path::absolute(text).with_context(in_option)?.into())
        }
        parameter => {
            let value = text.parse().with_context(in_option)?;
            parameter.set_default(value).map_err(anyhow::Error::msg).with_context(in_option)?;
        }
    }
    Ok(name.into())
}

/// One line for each problem, each naming the file and the line in it.
fn failure(name: &Path, problems: &[Problem]) -> anyhow::Error {
    const MOST_SHOWN: usize = 20;
    let bytes = store::read(name, store::MAX_GRAPH_BYTES).unwrap_or_default();
    let found = file::lines_of(&bytes, &problems[..problems.len().min(MOST_SHOWN)]);
    let name = name.display();
    let describe = |(problem, line)| match line {
        Some(line) => format!("{name}: line {line}: {problem}"),
        None => format!("{name}: {problem}"),
    };
    let mut lines: Vec<_> = problems.iter().zip(found).map(describe).collect();
    if problems.len() > MOST_SHOWN {
        lines.push(format!("{name}: and {} more problems", problems.len() - MOST_SHOWN));
    }
    anyhow!(lines.join("\n"))
}

/// Writes to standard output. A reader that has stopped, such as `head`, is no fault.
fn print(text: impl AsRef<[u8]>) -> Result<()> {
    match io::stdout().lock().write_all(text.as_ref()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}
