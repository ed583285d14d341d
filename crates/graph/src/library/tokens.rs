//! Just enough of WGSL's lexical structure to substitute names. naga checks the rest.

use super::SyntaxError;

/// A word, number or sign, with the white space and comments before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) lead: &'a str,
    pub(super) text: &'a str,
    /// Counted from 1.
    pub(super) line: u32,
    pub(super) binding: Binding,
}

/// What kind of thing a word names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Binding {
    /// Something outside its function, if anything.
    Free,
    /// A parameter or a variable.
    Local,
    /// A struct's member, or a vector's.
    Member,
}

impl Token<'_> {
    /// A fault on this token's line.
    pub(super) fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError { line: Some(self.line), message: message.into() }
    }

    pub(super) fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
    }

    pub(super) fn is_number(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit())
    }

    /// How the token changes the depth of brackets.
    pub(super) fn nesting(&self) -> isize {
        match self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }
}

/// Cuts up `source`, which starts on `line`.
pub(super) fn tokenize(mut source: &str, mut line: u32) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(source.len() / 3);
    loop {
        let (lead, rest) = source.split_at(source.len() - skip_blank(source).len());
        if rest.is_empty() {
            super::binding::mark(&mut tokens);
            return tokens;
        }
        let (text, rest) = rest.split_at(token_length(rest));
        line += lead.bytes().filter(|&byte| byte == b'\n').count() as u32;
        tokens.push(Token { lead, text, line, binding: Binding::Free });
        source = rest;
    }
}

/// What follows the white space and comments at the start of `source`.
pub(super) fn skip_blank(mut source: &str) -> &str {
    loop {
        source = source.trim_start();
        source = match source.get(..2) {
            Some("//") => source.split_once('\n').map_or("", |(_, rest)| rest),
            Some("/*") => after_block_comment(source),
            _ => return source,
        };
    }
}

/// In WGSL such comments nest.
fn after_block_comment(source: &str) -> &str {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = source.as_bytes().get(at..at + 2) {
        let change = i32::from(pair == b"/*") - i32::from(pair == b"*/");
        (depth, at) = (depth + change, at + 1 + usize::from(change != 0));
        if depth == 0 {
            return &source[at..];
        }
    }
    ""
}

fn token_length(source: &str) -> usize {
    let first = source.chars().next().unwrap_or_default();
    let mut previous = first;
    let end = if first.is_ascii_digit() {
        source.find(|next: char| {
            let is_sign = matches!(next, '+' | '-') && matches!(previous, 'e' | 'E');
            previous = next;
            !(next.is_ascii_alphanumeric() || next == '.' || is_sign)
        })
    } else if first.is_alphabetic() || first == '_' {
        source.find(|next: char| !(next.is_alphanumeric() || next == '_'))
    } else if source.starts_with("->") {
        Some(2)
    } else {
        Some(first.len_utf8())
    };
    end.unwrap_or(source.len())
}

/// The place of the bracket that closes the one at `open`.
pub(super) fn closing(tokens: &[Token], open: usize) -> Result<usize, SyntaxError> {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += token.nesting();
        depth == 0
    };
    let found = tokens[open..].iter().position(closes);
    found.map(|offset| open + offset).ok_or_else(|| tokens[open].error("a bracket is never closed"))
}

/// Splits at each `separator` that is outside brackets, and drops empty parts.
pub(super) fn split<'t, 'a>(tokens: &'t [Token<'a>], separator: &str) -> Vec<&'t [Token<'a>]> {
    let mut depth = 0;
    let is_separator = |token: &Token| {
        depth += token.nesting();
        depth == 0 && token.text == separator
    };
    tokens.split(is_separator).filter(|part| !part.is_empty()).collect()
}
