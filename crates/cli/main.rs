//! The `shadeloom` program: arguments and messages. The work is in the other crates.

mod arguments;
mod check;
mod listing;
mod render;

use anyhow::{Context, Result, anyhow};
use arguments::{Arguments, Command};
use clap::Parser;
use shadeloom_graph::store::{self, Bundle};
use shadeloom_graph::{AssetPath, Graph, Library, Problem, Suggestion};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

const EXAMPLES: Bundle = Bundle(&include_dir::include_dir!("$CARGO_MANIFEST_DIR/graphs"));

fn main() -> ExitCode {
    quiet_mesa();
    let Arguments { graph, command } = Arguments::parse();
    let result = match command {
        None => edit(graph.as_deref()),
        Some(Command::Examples) => listing::examples(),
        Some(Command::Nodes { folder, json }) => listing::nodes(folder.as_deref(), json),
        Some(Command::Check { graphs, timings }) => check::run(&graphs, timings),
        Some(Command::Export { graph, output, target: arguments::Target::Wgsl }) => {
            export(&graph, output.as_deref())
        }
        Some(Command::Render(options)) => render::run(*options),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            format!("{error:#}").lines().for_each(|line| eprintln!("error: {line}"));
            ExitCode::FAILURE
        }
    }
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
        Some(name) => Start::File(name.into(), open(name)?.into()),
    };
    Ok(shadeloom_editor::run(start, EXAMPLES)?)
}

fn export(name: &Path, output: Option<&Path>) -> Result<()> {
    let graph = open(name)?;
    let library = library_for(name, &graph);
    let shader =
        shadeloom_codegen::compile(&graph, &library).map_err(|error| failure(name, &error.0))?;
    shadeloom_codegen::validate(&shader, &graph).map_err(|problem| failure(name, &[problem]))?;
    match output.filter(|path| *path != Path::new("-")) {
        Some(path) => write(name, &graph, path, shader.wgsl.as_bytes()),
        None => print(&shader.wgsl),
    }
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
    Ok(store::open(name)?)
}

/// The nodes that the graph `name` can use.
fn library_for(name: &Path, graph: &Graph) -> Library {
    Library::for_graph(graph, (!is_example(name)).then_some(name))
}

/// Writes the result of working on the graph `name`, unless that would replace one of its inputs.
fn write(name: &Path, graph: &Graph, path: &Path, bytes: &[u8]) -> Result<()> {
    let library = library_for(name, graph);
    let assets = graph.assets().filter_map(AssetPath::on_disk);
    let mut inputs = assets.chain(library.files()).chain((!is_example(name)).then_some(name));
    if let Ok(real) = store::real_path(path)
        && inputs.any(|input| store::real_path(input).is_ok_and(|input| input == real))
    {
        let path = path.display();
        return Err(anyhow!(
            "{path}: that is the graph itself or a file that it reads; choose another output"
        ));
    }
    Ok(store::write(path, bytes)?)
}

/// One line for each problem, each naming the file.
fn failure(name: &Path, problems: &[Problem]) -> anyhow::Error {
    const MOST_SHOWN: usize = 20;
    let name = name.display();
    let mut lines: Vec<_> =
        problems.iter().take(MOST_SHOWN).map(|problem| format!("{name}: {problem}")).collect();
    if problems.len() > MOST_SHOWN {
        lines.push(format!("{name}: and {} more problems", problems.len() - MOST_SHOWN));
    }
    anyhow!(lines.join("\n"))
}

/// Writes to standard output. A reader that has stopped, such as `head`, is no fault.
fn print(text: &str) -> Result<()> {
    match io::stdout().lock().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}
