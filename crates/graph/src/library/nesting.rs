//! Refuses code that naga would overflow its stack on, or would accept though browsers do not.

use super::SyntaxError;
use super::tokens::Token;

const DEEPEST_EXPRESSION: u32 = 256;
/// Browsers allow 127 levels, and count a statement and its block as two.
const DEEPEST_STATEMENT: u32 = 120;

/// What has been seen within one pair of brackets, or outside all.
#[derive(Default)]
struct Level<'a> {
    /// In the expression being read: its operators, its deepest part, and its `&&` or `||`.
    operators: u32,
    inner: u32,
    logic: Option<&'a str>,
    /// The deepest of the expressions before it.
    deepest: u32,
    /// How deep its statements lie, and how many `else` branches the latest has had.
    statements: u32,
    elses: u32,
}

impl Level<'_> {
    fn end_expression(&mut self) {
        self.deepest = self.deepest.max(self.operators + self.inner);
        (self.operators, self.inner, self.logic) = (0, 0, None);
    }
}

/// The `&&` or `||` that starts at `at`.
pub(super) fn short_circuit<'a>(tokens: &[Token<'a>], at: usize) -> Option<&'a str> {
    let (first, second) = (tokens[at], tokens.get(at + 1)?);
    (matches!(first.text, "&" | "|") && second.text == first.text && second.lead.is_empty())
        .then_some(first.text)
}

pub(super) fn check(tokens: &[Token]) -> Result<(), SyntaxError> {
    let (mut level, mut around) = (Level::default(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => {
                let statements = level.statements + level.elses + 2;
                if token.text == "{" {
                    level.end_expression();
                }
                around
                    .push(std::mem::replace(&mut level, Level { statements, ..Level::default() }));
            }
            ")" | "]" | "}" => {
                level.end_expression();
                let deepest =
                    std::mem::replace(&mut level, around.pop().unwrap_or_default()).deepest;
                match token.text {
                    "}" if tokens.get(at + 1).is_some_and(|next| next.text == "else") => {
                        level.elses += 1
                    }
                    "}" => level.elses = 0,
                    _ => {
                        (level.operators, level.inner) =
                            (level.operators + 1, level.inner.max(deepest))
                    }
                }
            }
            "," | ";" => level.end_expression(),
            _ if token.is_word() || token.is_number() => {}
            _ => level.operators += 1,
        }
        if let Some(sign) = short_circuit(tokens, at)
            && level.logic.replace(sign).is_some_and(|other| other != sign)
        {
            return Err(token.error("WGSL needs brackets where `&&` and `||` meet"));
        } else if level.operators + level.inner > DEEPEST_EXPRESSION {
            return Err(token.error("the expression is too long; give parts of it a `let`"));
        } else if token.text == "{" && level.statements > DEEPEST_STATEMENT {
            return Err(token.error("blocks and `else` branches lie too deep here for a browser"));
        }
    }
    Ok(())
}
