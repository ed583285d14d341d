//! Tells which words are a function's own, by WGSL's rules of scope.

use super::tokens::{Binding, Token};
use rustc_hash::FxHashMap;

/// The locals in sight.
#[derive(Default)]
struct Locals<'a> {
    counts: FxHashMap<&'a str, u32>,
    /// Those of each open scope.
    scopes: Vec<Vec<&'a str>>,
    /// Declared, but not yet in sight: a `let` until its end, and parameters until the body.
    pending: Vec<&'a str>,
}

impl Locals<'_> {
    fn admit_pending(&mut self) {
        for name in self.pending.drain(..) {
            *self.counts.entry(name).or_default() += 1;
            self.scopes.last_mut().into_iter().for_each(|scope| scope.push(name));
        }
    }

    fn close(&mut self) {
        for name in self.scopes.pop().into_iter().flatten() {
            self.counts.entry(name).and_modify(|count| *count -= 1);
        }
    }
}

/// Sets the [`Binding`] of each word.
pub(super) fn mark(tokens: &mut [Token]) {
    let mut locals = Locals::default();
    // The keyword whose `{` is still to come, and whether a struct's is open.
    let (mut head, mut in_struct) = ("", false);
    for at in 0..tokens.len() {
        let before = |steps: usize| at.checked_sub(steps).map_or("", |at| tokens[at].text);
        let is_typed = tokens.get(at + 1).is_some_and(|next| next.text == ":");
        let follows_keyword =
            matches!(before(1), "let" | "var" | "const") || (before(1), before(4)) == (">", "var");
        let word = tokens[at].text;
        match word {
            "fn" | "for" => {
                locals.scopes.push(Vec::new());
                head = word;
            }
            "struct" => in_struct = true,
            "{" if std::mem::take(&mut head).is_empty() => locals.scopes.push(Vec::new()),
            "{" | ";" => locals.admit_pending(),
            "}" => {
                locals.close();
                in_struct = false;
            }
            _ if !tokens[at].is_word() => {}
            _ if before(1) == "." || (in_struct && is_typed) => {
                tokens[at].binding = Binding::Member
            }
            _ if (follows_keyword && !locals.scopes.is_empty()) || (head == "fn" && is_typed) => {
                tokens[at].binding = Binding::Local;
                locals.pending.push(word);
            }
            _ if locals.counts.get(word).is_some_and(|&count| count > 0) => {
                tokens[at].binding = Binding::Local
            }
            _ => {}
        }
    }
}
