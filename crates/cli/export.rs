//! `shadeloom export`

use crate::{EXAMPLES, failure, is_example, library_for, open, print, report, set};
use anyhow::{Result, anyhow};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use shadeloom_codegen::{Groups, Name};
use shadeloom_export::{Error, Export, Options, Target};
use shadeloom_graph::store::{self, Stamp};
use shadeloom_graph::{AssetPath, Graph, Library};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct ExportOptions {
    /// The graph
    graph: PathBuf,
    /// The file or folder to write [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// What to write
    #[arg(long, default_value = "wgsl", value_parser = targets())]
    target: Target,
    /// What functions, types and a folder's files are named after [default: the graph's file]
    #[arg(long, visible_alias = "prefix")]
    name: Option<Name>,
    /// The numbers of the two bind groups
    #[arg(long, value_name = "SCENE,MATERIAL", default_value = "0,1")]
    groups: Groups,
    /// Change a parameter's default: numbers joined by commas, true or false, or an image's path
    #[arg(long, value_name = "NAME=VALUE", value_parser = crate::arguments::assignment)]
    set: Vec<String>,
    /// Make a parameter a constant, at its default or at this value
    #[arg(long, value_name = "NAME[=VALUE]")]
    freeze: Vec<String>,
    /// Export again whenever the graph, or any file that it uses, changes
    #[arg(long, requires = "output")]
    watch: bool,
}

fn targets() -> impl TypedValueParser<Value = Target> {
    let describe = |target: &Target| PossibleValue::new(target.name()).help(target.summary());
    PossibleValuesParser::new(Target::ALL.iter().map(describe))
        .try_map(|name| name.parse::<Target>())
}

pub fn run(options: &ExportOptions) -> Result<()> {
    let destination = options.output.as_deref().filter(|path| *path != Path::new("-"));
    let needs_path = match options.target.extension() {
        None => Some("fills a folder"),
        Some("spv") if std::io::stdout().is_terminal() => Some("is not text"),
        Some(_) => options.watch.then_some("is being watched"),
    };
    if let (Some(reason), None) = (needs_path, destination) {
        let message = format!("the target {} {reason}, so give -o a path\n", options.target.name());
        clap::Error::raw(ErrorKind::MissingRequiredArgument, message).exit();
    }
    match destination {
        Some(path) if options.watch => watch(options, path),
        _ => export(options, destination, &mut Inputs::default()),
    }
}

fn export(options: &ExportOptions, destination: Option<&Path>, inputs: &mut Inputs) -> Result<()> {
    let name = &options.graph;
    inputs.add([name.as_path()]);
    let mut graph = open(name)?;
    options
        .set
        .iter()
        .try_for_each(|assignment| set(name, &mut graph, "--set", assignment).map(drop))?;
    let frozen = options.freeze.iter().map(|text| {
        match text.contains('=') && !graph.parameters.contains_key(&**text) {
            true => set(name, &mut graph, "--freeze", text),
            false => Ok(text.as_str().into()),
        }
    });
    let chosen = Options {
        target: options.target,
        name: options.name.clone(),
        groups: options.groups,
        frozen: frozen.collect::<Result<_>>()?,
    };
    let library = library_for(name, &graph);
    if options.watch {
        inputs.add_all_of(&graph, &library);
    }

    let explain = |error| match error {
        Error::Graph(error) => failure(name, &error.0),
        Error::Input(message) => anyhow!("{}: {message}", name.display()),
        other => other.into(),
    };
    let source = (!is_example(name)).then_some(name.as_path());
    let export = Export {
        graph: &graph,
        library: &library,
        bundle: EXAMPLES,
        source,
        destination,
        options: &chosen,
    };
    let files = export.run().map_err(explain)?;
    match destination {
        Some(path) => Ok(files.write(path)?),
        None => print(files.as_one().unwrap_or_default()),
    }
}

/// The files that an export read, as they were then.
#[derive(Default)]
struct Inputs {
    files: Vec<(PathBuf, Stamp)>,
    /// The folder of node files, and what was in it.
    folder: Option<(PathBuf, Vec<PathBuf>)>,
}

impl Inputs {
    fn add<'a>(&mut self, paths: impl IntoIterator<Item = &'a Path>) {
        self.files.extend(paths.into_iter().map(|path| (path.into(), store::stamp(path))));
    }

    fn add_all_of(&mut self, graph: &Graph, library: &Library) {
        self.add(graph.assets().filter_map(AssetPath::on_disk).chain(library.files()));
        self.folder = library.folder().map(|folder| (folder.into(), Library::files_in(folder)));
    }

    fn have_changed(&self) -> bool {
        self.files.iter().any(|(path, stamp)| store::stamp(path) != *stamp)
            || self
                .folder
                .as_ref()
                .is_some_and(|(folder, files)| Library::files_in(folder) != *files)
    }
}

/// Exports until it is interrupted. A fault is reported, and leaves the last good files.
fn watch(options: &ExportOptions, destination: &Path) -> Result<()> {
    // Unlike notifications, polling survives atomic saves, renamed folders and network drives.
    const INTERVAL: Duration = Duration::from_millis(100);
    if is_example(&options.graph) || !options.graph.exists() {
        return Err(anyhow!("{}: --watch needs a graph file", options.graph.display()));
    }
    loop {
        let mut inputs = Inputs::default();
        match export(options, Some(destination), &mut inputs) {
            Ok(()) => eprintln!("exported {}", destination.display()),
            Err(error) => report(&error),
        }
        while !inputs.have_changed() {
            std::thread::sleep(INTERVAL);
        }
    }
}
