//! Recipes: the data that says which of our nodes stand for another tool's.
//!
//! A file of recipes has entries that start at the margin, each with `NAME = FORMULA` lines under it
//! or after an arrow on its own line. A line that is indented further goes on with the one before.
//!
//! ```text
//! # A comment.
//! def halve(x) = x / 2
//! NAME OTHER_NAME: WORDS -> out = sin(halve(x))
//! NAME: WORDS
//!     angle = pick(unit, x, radians(x))
//!     out = rotate_2d(uv, angle, center=0.5)
//! ```
//!
//! Each importer gives the words after the colon, and the names of the results, their meaning.
//! Lines are worked out when they are first read. A formula can call a `def`, any library node with
//! its inputs and settings in order or by name, the importer's own functions, and these:
//!
//! | function | gives |
//! |---|---|
//! | `if(test, a, b)` | `a` or `b`. If `test` is on a wire, a Branch |
//! | `pick(n, a, b, ...)` | the one at place `n`, from 0 |
//! | `match(x, key, a, key, b, ..., otherwise)` | the one after the key that equals `x` |
//! | `otherwise(x, y)`, `given(x)`, `nothing` | `y` if `x` is absent; whether it is there; the absent value |
//! | `is_constant(x)`, `width(x)`, `is(a, b)` | what their names say |
//! | `widen(x, n)` | `x` as a link to an input of `n` components converts it |
//! | `vec2(...)` to `vec4(...)`, `x.zy` | a vector, and its components |
//! | `record('name', x, ...)`, `r.name` | named parts, and one of them. A node with several outputs gives a record |
//! | `warn('text', x)`, `refuse('text')` | `x`, with a warning; a placeholder in place of the whole node |
//!
//! Arithmetic on constants is done at once, but for a result's outermost node, which users will edit.

mod evaluate;

pub(crate) use evaluate::{Cook, Source};

use rustc_hash::FxHashMap;
use shadeloom_graph::edit::formula::syntax::{self, Expression};
use std::sync::OnceLock;

/// A formula, which is read when it is first needed.
pub(crate) struct Formula {
    text: &'static str,
    parsed: OnceLock<Result<Expression<'static>, String>>,
}

impl Formula {
    pub(crate) fn new(text: &'static str) -> Self {
        Self { text, parsed: OnceLock::new() }
    }

    fn expression(&self) -> Result<&Expression<'static>, String> {
        let parsed = self.parsed.get_or_init(|| syntax::parse(self.text));
        parsed.as_ref().map_err(|error| format!("{error} in `{}`", self.text))
    }
}

/// How to convert one kind of node, or a function for other recipes.
#[derive(Default)]
pub(crate) struct Recipe {
    /// What follows the colon, or a function's parameters.
    pub(crate) words: Vec<&'static str>,
    /// A function's result has the empty name.
    lines: Vec<(&'static str, Formula)>,
}

impl Recipe {
    fn line(&self, name: &str) -> Option<&(&'static str, Formula)> {
        self.lines.iter().find(|(own, _)| *own == name)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.line(name).is_some()
    }

    /// The names of its lines, in order.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.lines.iter().map(|(name, _)| *name)
    }

    fn add_line(&mut self, text: &'static str) {
        let (name, formula) = text.split_once('=').unwrap_or((text, ""));
        self.lines.push((name.trim(), Formula::new(formula.trim())));
    }
}

/// All the recipes of one importer.
#[derive(Default)]
pub(crate) struct Book {
    recipes: Vec<Recipe>,
    nodes: FxHashMap<&'static str, usize>,
    functions: FxHashMap<&'static str, usize>,
}

/// Cuts text into pieces that each start with a line indented by just `indent`, and drops comments.
fn pieces(text: &'static str, indent: usize) -> Vec<&'static str> {
    let (mut starts, mut at) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        if !line.trim().is_empty() && line.len() - line.trim_start().len() <= indent {
            starts.push(at);
        }
        at += line.len();
    }
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let pieces = starts.iter().zip(ends).map(|(&start, end)| text[start..end].trim());
    pieces.filter(|piece| !piece.starts_with('#')).collect()
}

impl Book {
    pub(crate) fn new(files: &[&'static str]) -> Self {
        const INDENT: usize = 4;
        let mut book = Self::default();
        for entry in files.iter().flat_map(|file| pieces(file, 0)) {
            let (mut recipe, place) = (Recipe::default(), book.recipes.len());
            let body = entry.find('\n').map_or("", |end| &entry[end..]);
            let mut lines = pieces(body, INDENT);
            // The heading goes on up to the first line that is indented once.
            let first_line = body
                .match_indices("\n    ")
                .find(|(at, _)| !body[at + INDENT + 1..].starts_with(' '));
            let heading =
                &entry[..first_line.map_or(entry.len(), |(at, _)| entry.len() - body.len() + at)];
            if let Some(function) = heading.strip_prefix("def ") {
                let (name, rest) = function.split_once('(').unwrap_or_default();
                let (parameters, result) = rest.split_once(')').unwrap_or_default();
                recipe.words =
                    parameters.split(',').map(str::trim).filter(|word| !word.is_empty()).collect();
                lines.push(result);
                book.functions.insert(name, place);
            } else {
                let (names, rest) = heading.split_once(':').unwrap_or((heading, ""));
                let (words, line) = rest.split_once("->").unwrap_or((rest, ""));
                recipe.words = words.split_whitespace().collect();
                lines.extend(Some(line).filter(|line| !line.is_empty()));
                book.nodes.extend(names.split_whitespace().map(|name| (name, place)));
            }
            lines.into_iter().for_each(|line| recipe.add_line(line));
            book.recipes.push(recipe);
        }
        book
    }

    /// The recipe for the other tool's node `name`.
    pub(crate) fn get(&self, name: &str) -> Option<&Recipe> {
        Some(&self.recipes[*self.nodes.get(name)?])
    }

    /// The first formula that cannot be read, for tests.
    #[cfg(test)]
    pub(crate) fn syntax_error(&self) -> Option<String> {
        self.recipes
            .iter()
            .flat_map(|recipe| &recipe.lines)
            .find_map(|(_, line)| line.expression().err())
    }
}
