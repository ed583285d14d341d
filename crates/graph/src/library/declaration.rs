//! Finds the functions, structs and constants in a node file, and reads their signatures.

use super::scope::Scope;
use super::tokens::{self, Token};
use super::{PortType, SyntaxError};
use crate::{Ambient, Type, names};
use smol_str::SmolStr;

/// A function, struct, constant or alias as its file has it.
pub(super) struct Declaration<'t, 'a> {
    pub(super) tokens: &'t [Token<'a>],
    /// The place of the `{`, or of the `;` where there are no braces.
    pub(super) open: usize,
}

/// A parameter, a member or a result.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Field {
    pub(super) name: SmolStr,
    pub(super) kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Port(PortType),
    /// Integers of this WGSL type, which wires carry as floats.
    Whole(Type, String),
    /// The sampler of the texture before it.
    Sampler,
}

pub(super) fn all<'t, 'a>(
    mut tokens: &'t [Token<'a>],
) -> Result<Vec<Declaration<'t, 'a>>, SyntaxError> {
    let mut found = Vec::new();
    while let [first, rest @ ..] = tokens {
        let opener = match first.text {
            ";" => {
                tokens = rest;
                continue;
            }
            // Neither changes what the code does.
            "@" if rest.first().is_some_and(|next| next.text == "must_use") => {
                tokens = &rest[1..];
                continue;
            }
            "const_assert" => {
                tokens =
                    &rest[rest.iter().position(|token| token.text == ";").unwrap_or(rest.len())..];
                continue;
            }
            "fn" | "struct" => Some("{"),
            "const" | "alias" => Some(";"),
            _ => None,
        };
        let open = opener.and_then(|opener| tokens.iter().position(|token| token.text == opener));
        let Some(open @ 2..) = open else {
            return Err(first.error(format!(
                "expected a function, a struct or a constant, found `{}`; \
                 values from outside come in as parameters",
                first.text
            )));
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

    pub(super) fn is_struct(&self) -> bool {
        self.tokens[0].text == "struct"
    }

    /// The comments above it.
    pub(super) fn comments(&self) -> &'a str {
        self.tokens[0].lead
    }

    /// A fault on its first line.
    pub(super) fn error(&self, message: impl Into<String>) -> SyntaxError {
        self.tokens[0].error(message)
    }

    /// What lies between the braces.
    pub(super) fn contents(&self) -> &'t [Token<'a>] {
        &self.tokens[self.open + 1..self.tokens.len() - 1]
    }

    /// The name of the parameter through which it receives `ambient`, which is none of its own.
    pub(super) fn parameter_for(&self, ambient: Ambient) -> SmolStr {
        names::numbered(&ambient.parameter(), |name| {
            self.tokens.iter().any(|token| token.text == name)
        })
    }

    /// The place of the `)` that ends a function's parameters.
    pub(super) fn parameters_end(&self) -> Result<usize, SyntaxError> {
        let end = tokens::closing(self.tokens, 2)?;
        let is_list = self.tokens[2].text == "(" && end < self.open;
        let fault = || self.error(format!("`{}` has no parameter list", self.name()));
        is_list.then_some(end).ok_or_else(fault)
    }

    /// A function's parameters, or a struct's members.
    pub(super) fn fields(&self) -> Result<Vec<Field>, SyntaxError> {
        let list = match self.is_function() {
            true => &self.tokens[3..self.parameters_end()?],
            false => self.contents(),
        };
        tokens::split(list, ",").into_iter().map(field).collect()
    }

    /// A function's result, or the members of the struct that it returns.
    pub(super) fn results(&self, scope: &Scope) -> Result<Results, SyntaxError> {
        let result = self.tokens.get(self.parameters_end()? + 2..self.open).unwrap_or_default();
        let Some(first) = result.first() else { return Ok(Results::default()) };
        let item = scope.find(first.text, false)?;
        Ok(match item.as_ref().and_then(|item| item.members.clone()) {
            Some(members) => Results { fields: members?, structure: item },
            None => Results {
                fields: vec![Field { name: "out".into(), kind: kind(result)? }],
                structure: None,
            },
        })
    }
}

/// What a function returns.
#[derive(Default)]
pub(super) struct Results {
    pub(super) fields: Vec<Field>,
    /// The struct of them, if they are in one.
    pub(super) structure: Option<std::sync::Arc<super::Item>>,
}

impl Kind {
    /// The type of the port, unless it has none of its own.
    pub(super) fn port(&self) -> Option<PortType> {
        match *self {
            Self::Port(ty) => Some(ty),
            Self::Whole(ty, _) => Some(PortType::Fixed(ty)),
            Self::Sampler => None,
        }
    }
}

/// Reads `name: type`, from at least one token.
pub(super) fn field(tokens: &[Token]) -> Result<Field, SyntaxError> {
    match tokens {
        [name, colon, ty @ ..] if colon.text == ":" && !ty.is_empty() => {
            Ok(Field { name: name.text.into(), kind: kind(ty)? })
        }
        _ => Err(tokens[0].error("expected `name: type`")),
    }
}

fn kind(tokens: &[Token]) -> Result<Kind, SyntaxError> {
    let text = match tokens.iter().map(|token| token.text).collect::<Vec<_>>()[..] {
        [
            shape @ ("vec2" | "vec3" | "vec4" | "mat4x4"),
            "<",
            scalar @ ("f32" | "i32" | "u32"),
            ">",
        ] => [shape, &scalar[..1]].concat(),
        ref parts => parts.concat(),
    };
    Ok(match (Type::from_wgsl(&text), text.as_bytes()) {
        (Some(ty), _) => Kind::Port(PortType::Fixed(ty)),
        (_, b"T") => Kind::Port(PortType::Generic),
        (_, b"sampler") => Kind::Sampler,
        (_, b"i32" | b"u32") => Kind::Whole(Type::Float, text),
        (_, &[b'v', b'e', b'c', width @ b'2'..=b'4', b'i' | b'u']) => {
            Kind::Whole(Type::with_width((width - b'0').into()), text)
        }
        _ => {
            return Err(tokens[0].error(format!(
                "a port cannot have the type `{}`; use a number, a vector, bool, mat4x4f or a texture", if text.starts_with("array") { "array" } else { &text }
            )));
        }
    })
}
