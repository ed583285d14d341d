//! Turns a whole declaration into an [`Item`].

use super::declaration::Declaration;
use super::pieces::{self, Meaning, Pieces};
use super::scope::{self, DEEPEST_CALL, Scope};
use super::{Item, SyntaxError};
use crate::analysis::MAX_PASSES;
use std::sync::Arc;

/// Makes the item `name`. A node's own function has `extra` appended to its parameters, and only
/// it may read `mesh`, `host` and `surface`.
pub(super) fn build(
    declaration: &Declaration,
    scope: &Scope,
    name: String,
    extra: Option<&str>,
) -> Result<Arc<Item>, SyntaxError> {
    let (tokens, locals) = (declaration.tokens, declaration.locals());
    let extra_at = match extra {
        None | Some("") => 0,
        Some(_) => declaration.parameters_end()?,
    };
    let is_loop = |text| matches!(text, "for" | "while" | "loop");
    let counts_passes = scope.is_users && tokens.iter().any(|token| is_loop(token.text));

    let mut pieces = Pieces::default();
    let (mut depth, mut may_have_returned, mut in_loop_head) = (0, false, false);
    // The conditions of `else if`, like the heads of loops, are not reached by every pixel.
    let mut in_later_condition = false;
    let mut return_depth = 0;
    let mut at = 2;
    while at < tokens.len() {
        let token = tokens[at];
        if at == extra_at {
            pieces.text(if matches!(tokens[at - 1].text, "(" | ",") { "" } else { ", " });
            pieces.text(extra.unwrap_or_default());
        }
        token.lead.split('\r').for_each(|part| pieces.text(part));
        let (meaning, length) = pieces::meaning(tokens, at, scope, |word| locals.contains(&word))?;
        if let (Meaning::Ambient(ambient), None) = (&meaning, extra) {
            return Err(token.error(format!("`{name}` is a helper, so pass `{ambient}` to it")));
        }
        let is_under_branch = depth > 1 || may_have_returned || in_loop_head || in_later_condition;
        pieces.add(meaning, tokens, at, is_under_branch)?;
        match token.text {
            "{" => {
                depth += 1;
                if counts_passes && depth == 1 {
                    pieces.text(&format!("\n    var passes_left = {MAX_PASSES};"));
                } else if counts_passes && in_loop_head {
                    let indent = "    ".repeat(depth);
                    pieces.text(&format!("\n{indent}passes_left -= 1;"));
                    pieces.text(&format!("\n{indent}if passes_left < 0 {{ break; }}"));
                }
                (in_loop_head, in_later_condition) = (false, false);
            }
            "}" => {
                depth = depth.saturating_sub(1);
                may_have_returned |= return_depth > 1;
            }
            "return" => return_depth = depth,
            "else" => in_later_condition = true,
            text => in_loop_head |= is_loop(text),
        }
        at += length;
    }

    let (pieces, uses) = pieces.finish();
    if uses.call_depth > DEEPEST_CALL {
        return Err(scope::too_deep(declaration));
    }
    let comments = declaration.comments().lines().filter(|line| line.starts_with("// "));
    let head = comments.flat_map(|line| [line, "\n"]).chain([tokens[0].text, " "]).collect();
    let members = declaration.is_struct().then(|| declaration.fields());
    Ok(Arc::new(Item { name, head, pieces, uses, members }))
}
