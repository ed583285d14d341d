//! Turns an expression's tokens into a [`Template`].

use super::items::{self, Meaning, Scope};
use super::tokens::Token;
use super::{Item, Mask, Operand, Piece, Precedence, Shape, Template};

/// The names that an expression can use.
pub(super) struct Names<'a> {
    pub(super) locals: Vec<(String, Operand)>,
    pub(super) scope: &'a Scope,
    pub(super) items: &'a [Item],
}

pub(super) fn parse(tokens: &[Token], names: &Names) -> Result<Template, String> {
    let (mut pieces, mut operands) = (Vec::new(), Vec::new());
    let mut at = 0;
    while at < tokens.len() {
        let is_tight = at == 0 || tokens[at - 1].text == "(" || tokens[at].text == ")";
        if !is_tight && !tokens[at].lead.is_empty() {
            items::push_text(&mut pieces, " ");
        }
        let (meaning, length) = items::meaning(tokens, at, names.scope)?;
        let local = |word| names.locals.iter().rfind(|(name, _)| name == word).map(|local| local.1);
        let mut hole = |pieces: &mut Vec<Piece>, operand| {
            operands.push(operand);
            pieces.push(Piece::Hole(demand(tokens, at, at + length)));
        };
        match meaning {
            Meaning::Piece(piece) => pieces.push(piece),
            Meaning::Ambient(ambient) => hole(&mut pieces, Operand::Ambient(ambient)),
            Meaning::Word(word) => match local(word) {
                Some(operand) => hole(&mut pieces, operand),
                None => items::push_text(&mut pieces, word),
            },
            Meaning::Text(text) => items::push_text(&mut pieces, text),
        }
        at += length;
    }
    Ok(assemble(pieces, operands, precedence(tokens), names.items))
}

pub(super) fn assemble(
    pieces: Vec<Piece>,
    operands: Vec<Operand>,
    precedence: Precedence,
    items: &[Item],
) -> Template {
    let length = |piece: &Piece| match piece {
        Piece::Text(text) => text.len(),
        Piece::Hole(_) => 0,
        Piece::Generic | Piece::Splat(_) => "vec4f".len(),
        Piece::Item(id) => items[id.0].name.len(),
    };
    Template {
        shape: shape(&pieces),
        length: pieces.iter().map(length).sum(),
        calls_items: pieces.iter().any(|piece| matches!(piece, Piece::Item(_))),
        texture_reads: items::texture_reads(&pieces, items),
        pieces,
        operands,
        precedence,
    }
}

/// How tightly the operator at `at` binds, if it is one.
fn operator(tokens: &[Token], at: usize) -> Option<Precedence> {
    let follows_value = at > 0 && {
        let previous = tokens[at - 1];
        previous.is_word() || previous.is_number() || previous.nesting() < 0
    };
    match tokens.get(at)?.text {
        "-" | "!" | "~" if !follows_value => Some(Precedence::Unary),
        "+" | "-" => Some(Precedence::Sum),
        "*" | "/" | "%" => Some(Precedence::Product),
        "<" | ">" | "=" | "!" | "&" | "|" | "^" => Some(Precedence::Loose),
        _ => None,
    }
}

/// The loosest operator outside all brackets.
fn precedence(tokens: &[Token]) -> Precedence {
    let mut depth = 0;
    let outermost = (0..tokens.len()).filter_map(|at| {
        depth += tokens[at].nesting();
        operator(tokens, at).filter(|_| depth == 0)
    });
    outermost.min().unwrap_or(Precedence::Primary)
}

/// How tightly an expression must bind to replace `tokens[start..end]` without parentheses.
fn demand(tokens: &[Token], start: usize, end: usize) -> Precedence {
    use Precedence::*;
    if tokens.get(end).is_some_and(|next| matches!(next.text, "." | "[")) {
        return Primary;
    }
    // Operators group to the left, and floats do not regroup exactly.
    let from_left = match start.checked_sub(1).and_then(|before| operator(tokens, before)) {
        None => Loose,
        Some(Loose) => Sum,
        Some(Sum) => Product,
        Some(Product) => Unary,
        Some(Unary | Primary) => Primary,
    };
    from_left.max(operator(tokens, end).map_or(Loose, |after| after.max(Sum)))
}

fn shape(pieces: &[Piece]) -> Shape {
    let outline: String = pieces
        .iter()
        .map(|piece| match piece {
            Piece::Text(text) => text,
            Piece::Hole(_) => "_",
            _ => "?",
        })
        .collect();
    match outline.as_str() {
        "_" => Shape::Alias,
        "_ + _" => Shape::Add,
        "_ - _" => Shape::Subtract,
        "_ * _" => Shape::Multiply,
        "min(_, _)" => Shape::Min,
        "max(_, _)" => Shape::Max,
        "vec2f(_, _)" | "vec3f(_, _, _)" | "vec4f(_, _, _, _)" => Shape::Construct,
        other => {
            other.strip_prefix("_.").and_then(Mask::parse).map_or(Shape::Other, Shape::Swizzle)
        }
    }
}
