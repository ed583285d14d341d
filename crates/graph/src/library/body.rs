//! Turns one of a node's functions into a [`Body`]: expressions to inline, or a call.

use super::items::{self, Declaration, Meaning, Scope};
use super::template::{self, Names};
use super::tokens::{self, Token};
use super::{Body, Condition, Item, NodeDef, Operand, Piece, PortType, Precedence, Step, header};
use crate::Type;

pub(super) fn parse(
    function: &Declaration,
    node: &NodeDef,
    scope: &Scope,
    items: &mut Vec<Item>,
) -> Result<Body, String> {
    let (mut body, must_inline) = header::body(function.comments(), node)?;
    let statements = tokens::split(function.contents(), ";");
    let is_one_line = matches!(statements[..], [[first, ..]] if first.text == "return");
    if is_one_line || must_inline {
        inline(&mut body, &statements, node, Names { locals: ports(node), scope, items })?;
    } else {
        call(&mut body, function, node, scope, items)?;
    }
    Ok(body)
}

/// The inputs by name, then `NAME_sampler` for each texture among them.
fn ports(node: &NodeDef) -> Vec<(String, Operand)> {
    let inputs = node.inputs.iter().enumerate();
    let samplers = inputs
        .clone()
        .filter(|(_, input)| input.ty == PortType::Fixed(Type::Texture))
        .map(|(at, input)| (format!("{}_sampler", input.name), Operand::Sampler(at)));
    inputs.map(|(at, input)| (input.name.to_string(), Operand::Input(at))).chain(samplers).collect()
}

fn inline(
    body: &mut Body,
    statements: &[&[Token]],
    node: &NodeDef,
    mut names: Names,
) -> Result<(), String> {
    const FORM: &str = "an inlined function is `let name: type = ...;` lines, then a `return`";
    let ([keyword, result @ ..], lets) =
        statements.split_last().map(|(a, b)| (*a, b)).ok_or(FORM)?
    else {
        return Err(FORM.into());
    };
    for statement in lets {
        let equals = statement.iter().position(|token| token.text == "=");
        let equals = equals.filter(|_| statement[0].text == "let").ok_or(FORM)?;
        let (name, ty) = items::field(&statement[1..equals])?;
        let template = template::parse(&statement[equals + 1..], &names)?;
        names.locals.push((name.into(), Operand::Step(body.steps.len())));
        body.steps.push(Step { name: name.into(), ty: Some(ty), template });
    }
    let outputs = match result {
        _ if keyword.text != "return" => return Err(FORM.into()),
        _ if node.outputs.len() == 1 => vec![result],
        [_, _, members @ .., _] => tokens::split(members, ","),
        _ => Vec::new(),
    };
    if outputs.len() != node.outputs.len() {
        return Err("return the struct of outputs by calling its constructor".into());
    }
    for output in outputs {
        body.outputs.push(template::parse(output, &names)?);
    }
    Ok(())
}

fn call(
    body: &mut Body,
    function: &Declaration,
    node: &NodeDef,
    scope: &Scope,
    items: &mut Vec<Item>,
) -> Result<(), String> {
    let (mut operands, mut extra) = (Vec::new(), Vec::new());
    for (name, operand) in ports(node) {
        operands.push(operand);
        if matches!(operand, Operand::Sampler(_)) {
            extra.push(format!("{name}: sampler"));
        }
    }
    for at in 0..function.tokens.len() {
        if let (Meaning::Ambient(ambient), _) = items::meaning(function.tokens, at, scope)?
            && !operands.contains(&Operand::Ambient(ambient))
        {
            operands.push(Operand::Ambient(ambient));
            extra.push(format!("{}: {}", items::ambient_parameter(ambient), ambient.ty().wgsl()));
        }
    }

    let mut name = node.ty.to_string();
    for condition in &body.when {
        if let Condition::Setting(_, choice) = condition {
            name = format!("{name}_{choice}");
        }
    }
    let item = items::add(items, scope, function, name, &extra.join(", "))?;

    let mut pieces = vec![Piece::Item(item), Piece::Text("(".into())];
    for at in 0..operands.len() {
        items::push_text(&mut pieces, if at == 0 { "" } else { ", " });
        pieces.push(Piece::Hole(Precedence::Loose));
    }
    items::push_text(&mut pieces, ")");
    let call = template::assemble(pieces, operands, Precedence::Primary, items);

    if let [_] = node.outputs[..] {
        body.outputs.push(call);
        return Ok(());
    }
    body.steps.push(Step { name: (*node.ty).into(), ty: None, template: call });
    for output in &node.outputs {
        let pieces =
            vec![Piece::Hole(Precedence::Primary), Piece::Text(format!(".{}", output.name))];
        let member = template::assemble(pieces, vec![Operand::Step(0)], Precedence::Primary, items);
        body.outputs.push(member);
    }
    Ok(())
}
