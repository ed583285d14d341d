//! Finds the functions and structs in a node file, and turns them into [`Item`]s.

use super::tokens::{self, Token};
use super::{Item, ItemId, Piece, PortType};
use crate::{Ambient, Type};
use rustc_hash::FxHashMap;

/// The items that a name can refer to.
pub(super) type Scope = FxHashMap<String, ItemId>;

/// A function or struct as its file has it.
pub(super) struct Declaration<'t, 'a> {
    pub(super) tokens: &'t [Token<'a>],
    /// The place of the `{`.
    open: usize,
}

pub(super) fn declarations<'t, 'a>(
    mut tokens: &'t [Token<'a>],
) -> Result<Vec<Declaration<'t, 'a>>, String> {
    let mut found = Vec::new();
    while let Some(first) = tokens.first() {
        let open = tokens.iter().position(|token| token.text == "{").filter(|&open| open >= 2);
        let (Some(open), "fn" | "struct") = (open, first.text) else {
            return Err(format!("expected a function or a struct, found `{}`", first.text));
        };
        let (declaration, rest) = tokens.split_at(tokens::closing(tokens, open)? + 1);
        found.push(Declaration { tokens: declaration, open });
        tokens = rest;
    }
    Ok(found)
}

impl<'t, 'a> Declaration<'t, 'a> {
    pub(super) fn name(&self) -> &'a str {
        self.tokens[1].text
    }

    pub(super) fn is_function(&self) -> bool {
        self.tokens[0].text == "fn"
    }

    /// The comments above it.
    pub(super) fn comments(&self) -> &'a str {
        self.tokens[0].lead
    }

    /// What lies between the braces.
    pub(super) fn contents(&self) -> &'t [Token<'a>] {
        &self.tokens[self.open + 1..self.tokens.len() - 1]
    }

    /// The place of the `)` that ends a function's parameters.
    pub(super) fn parameters_end(&self) -> Result<usize, String> {
        let end = tokens::closing(self.tokens, 2)?;
        let is_list = self.tokens[2].text == "(" && end < self.open;
        is_list.then_some(end).ok_or_else(|| format!("`{}` has no parameter list", self.name()))
    }

    /// A function's parameters, or a struct's members.
    pub(super) fn fields(&self) -> Result<Vec<(&'a str, PortType)>, String> {
        let list = match self.is_function() {
            true => &self.tokens[3..self.parameters_end()?],
            false => self.contents(),
        };
        tokens::split(list, ",").into_iter().map(field).collect()
    }

    /// The tokens of a function's return type, if it has one.
    pub(super) fn result(&self) -> Result<&'t [Token<'a>], String> {
        Ok(self.tokens.get(self.parameters_end()? + 2..self.open).unwrap_or_default())
    }
}

/// Reads `name: type`.
pub(super) fn field<'a>(tokens: &[Token<'a>]) -> Result<(&'a str, PortType), String> {
    match tokens {
        [name, colon, ty @ ..] if colon.text == ":" => Ok((name.text, port_type(ty)?)),
        _ => Err("expected `name: type`".into()),
    }
}

pub(super) fn port_type(tokens: &[Token]) -> Result<PortType, String> {
    let text: String = tokens.iter().map(|token| token.text).collect();
    match Type::from_wgsl(&text) {
        Some(ty) => Ok(PortType::Fixed(ty)),
        None if text == "T" => Ok(PortType::Generic),
        None => Err(format!("a port cannot have the type `{text}`")),
    }
}

/// What the start of some tokens stands for.
pub(super) enum Meaning<'a> {
    Piece(Piece),
    Ambient(Ambient),
    Word(&'a str),
    Text(&'a str),
}

/// Reads the token at `at`, and returns its meaning and how many tokens that takes.
pub(super) fn meaning<'a>(
    tokens: &[Token<'a>],
    at: usize,
    scope: &Scope,
) -> Result<(Meaning<'a>, usize), String> {
    let token = tokens[at];
    let text = |offset: usize| tokens.get(at + offset).map_or("", |token| token.text);
    if !token.is_word() || (at > 0 && tokens[at - 1].text == ".") {
        return Ok((Meaning::Text(token.text), 1));
    }
    Ok(match (token.text, text(1)) {
        ("T", "(") if text(3) == ")" && tokens[at + 2].is_number() => {
            (Meaning::Piece(Piece::Splat(text(2).into())), 4)
        }
        ("T", _) => (Meaning::Piece(Piece::Generic), 1),
        (source @ ("mesh" | "host"), ".") => match Ambient::parse(source, text(2)) {
            Some(ambient) => (Meaning::Ambient(ambient), 3),
            None => return Err(format!("there is no `{source}.{}`", text(2))),
        },
        (name, _) => match scope.get(name) {
            Some(&item) => (Meaning::Piece(Piece::Item(item)), 1),
            None => (Meaning::Word(name), 1),
        },
    })
}

pub(super) fn push_text(pieces: &mut Vec<Piece>, text: &str) {
    match pieces.last_mut() {
        Some(Piece::Text(last)) => last.push_str(text),
        _ if text.is_empty() => {}
        _ => pieces.push(Piece::Text(text.into())),
    }
}

pub(super) fn texture_reads(pieces: &[Piece], items: &[Item]) -> usize {
    let reads = |piece: &Piece| match piece {
        Piece::Text(text) => text.matches("textureSample").count(),
        Piece::Item(id) => items.get(id.0).map_or(0, |item| item.texture_reads),
        _ => 0,
    };
    pieces.iter().map(reads).sum()
}

/// Adds a declaration to `items` under `name`. `extra` is appended to a function's parameters;
/// only a function that has some may read `mesh` and `host`.
pub(super) fn add(
    items: &mut Vec<Item>,
    scope: &Scope,
    declaration: &Declaration,
    name: String,
    extra: &str,
) -> Result<ItemId, String> {
    let id = ItemId(items.len());
    let tokens = declaration.tokens;
    let mut pieces = Vec::new();
    for line in declaration.comments().lines().filter(|line| line.starts_with("// ")) {
        push_text(&mut pieces, line);
        push_text(&mut pieces, "\n");
    }
    push_text(&mut pieces, if declaration.is_function() { "fn " } else { "struct " });
    pieces.push(Piece::Item(id));

    let extra_at = if extra.is_empty() { 0 } else { declaration.parameters_end()? };
    let mut at = 2;
    while at < tokens.len() {
        if at == extra_at {
            let needs_comma = !matches!(tokens[at - 1].text, "(" | ",");
            push_text(&mut pieces, if needs_comma { ", " } else { "" });
            push_text(&mut pieces, extra);
        }
        push_text(&mut pieces, &tokens[at].lead.replace('\r', ""));
        let (meaning, length) = meaning(tokens, at, scope)?;
        match meaning {
            Meaning::Piece(piece) => pieces.push(piece),
            Meaning::Word(text) | Meaning::Text(text) => push_text(&mut pieces, text),
            Meaning::Ambient(_) if extra.is_empty() => {
                return Err(format!(
                    "`{name}` is a helper: pass it what it needs of `mesh` and `host`"
                ));
            }
            Meaning::Ambient(ambient) => push_text(&mut pieces, &ambient_parameter(ambient)),
        }
        at += length;
    }

    let is_generic = pieces.iter().any(|piece| match piece {
        Piece::Generic | Piece::Splat(_) => true,
        Piece::Item(other) => *other != id && items[other.0].is_generic,
        _ => false,
    });
    let texture_reads = texture_reads(&pieces, items);
    items.push(Item { name, is_generic, pieces, texture_reads });
    Ok(id)
}

/// The parameter through which a function receives `mesh.NAME` or `host.NAME`.
pub(super) fn ambient_parameter(ambient: Ambient) -> String {
    let scope = if matches!(ambient, Ambient::Host(_)) { "host" } else { "mesh" };
    format!("{scope}_{}", ambient.name())
}
