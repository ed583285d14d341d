//! Puts readable, lasting names in place of those that naga makes up.

use super::resources::Resource;
use naga::{Module, ResourceBinding};
use std::collections::{HashMap, HashSet};

/// What goes before an identifier that has to give way.
const ASIDE: &str = "_own_";

/// The new spelling of some identifiers.
#[derive(Default)]
pub(super) struct Renames(HashMap<String, String>);

impl Renames {
    /// Marks `module`'s bindings so that they can be found in the text. Left to itself, naga would
    /// number them after the arguments that share their names.
    pub(super) fn marking(module: &mut Module, resources: &[Resource]) -> Self {
        let mark =
            |at: ResourceBinding| format!("_group_{}_binding_{}_marked", at.group, at.binding);
        for (_, global) in module.global_variables.iter_mut() {
            global.name = global.binding.map(mark).or(global.name.take());
        }
        Self(resources.iter().map(|one| (mark(one.binding), one.name.clone())).collect())
    }

    pub(super) fn add(&mut self, old: impl Into<String>, new: impl Into<String>) {
        self.0.insert(old.into(), new.into());
    }

    /// Makes an identifier give way to a keyword.
    pub(super) fn reserve(&mut self, keyword: &str) {
        self.add(keyword, [ASIDE, keyword].concat());
    }

    /// `code` with the new names. An identifier that already had one of them gives way.
    pub(super) fn apply(&self, code: &str) -> String {
        let claimed: HashSet<&str> = self.0.values().map(String::as_str).collect();
        let mut text = String::with_capacity(code.len());
        let mut end = 0;
        for (start, word) in words(code) {
            text.push_str(&code[end..start]);
            end = start + word.len();
            match self.0.get(word) {
                Some(new) => text.push_str(new),
                None if claimed.contains(word) || is_macro(word) => text.extend([ASIDE, word]),
                None => text.push_str(word),
            }
        }
        text + &code[end..]
    }
}

/// Whether a compiler may have a macro of this name, which naga does not avoid.
fn is_macro(word: &str) -> bool {
    word.starts_with("GL_") || word == "VULKAN"
}

/// The identifiers and numbers in `code`, each with its offset.
pub(super) fn words(code: &str) -> impl Iterator<Item = (usize, &str)> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
        .map(move |word| (word.as_ptr().addr() - code.as_ptr().addr(), word))
}
