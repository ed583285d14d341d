//! Writes one stage's values: a `let` for each that is shared, named or long, and the rest in place.

use super::names::{self, Names};
use super::{Output, put, text};
use crate::ir::{Code, Function, Id, Op};
use crate::program::{Program, StageProgram};
use shadeloom_graph::library::{Piece, Precedence};
use shadeloom_graph::{HostInput, Type};
use smol_str::SmolStr;

/// An expression longer than about this gets a line. That also bounds nesting, and so recursion.
const LONGEST_INLINE: usize = 40;
/// What a name or a number is taken to add to an expression's length.
const WORD: usize = 7;

pub(super) struct Writer<'w, 'lib> {
    pub(super) output: &'w mut Output,
    program: &'w Program<'w, 'lib>,
    names: &'w Names,
    function: &'w Function<'lib>,
    /// For each value, where its `let` name stands in the text, or an empty range.
    bound: Vec<(u32, u8)>,
}

impl<'w, 'lib> Writer<'w, 'lib> {
    /// Writes the stage's `let` lines, after which any of its values can be written.
    pub(super) fn with_lets(
        output: &'w mut Output,
        program: &'w Program<'w, 'lib>,
        names: &'w Names,
        stage: &'w StageProgram<'lib>,
    ) -> Self {
        let function = &stage.function;
        let mut writer =
            Self { output, program, names, function, bound: vec![(0, 0); function.len()] };
        let mut namer = names.module.nested(function.len() / 2);
        let mut lengths = vec![0u16; function.len()];
        for id in stage.live() {
            let arguments = function.arguments(id);
            let inner: usize =
                arguments.iter().map(|argument| usize::from(lengths[argument.get()])).sum();
            let instruction = &function[id];
            let (length, is_free) = match instruction.op {
                Op::Code(Code(template), _) => (template.length + inner, false),
                Op::Construct if arguments.len() == 1 => (WORD + inner, inner <= WORD),
                Op::Construct | Op::BoolToFloat | Op::FloatToBool => (WORD + inner, false),
                Op::Swizzle(_) => (2 + inner, inner <= WORD),
                Op::Constant(value) => (WORD * value.numbers().len(), true),
                _ => (WORD, true),
            };
            let is_named =
                || instruction.owner.is_some_and(|owner| names::is_named(program, owner));
            // Code without arguments would be a constant expression, as `Op::Runtime` avoids.
            let must_bind = match instruction.op {
                Op::Code(..) => arguments.is_empty(),
                op => op == Op::Runtime,
            };
            // A conversion has no name to give, so it stays in place for longer.
            let is_long = length > LONGEST_INLINE * if instruction.owner.is_some() { 1 } else { 3 };
            let wants_line = || stage.uses[id.get()] > 1 || is_long || is_named();
            lengths[id.get()] = if must_bind || (!is_free && wants_line()) {
                let name = match instruction.owner {
                    Some(owner) => namer.take(&names::value_name(program, owner)),
                    None => namer.take("value"),
                };
                writer.bind(id, &name);
                WORD as u16
            } else {
                length as u16
            };
        }
        writer
    }

    fn bind(&mut self, id: Id, name: &SmolStr) {
        self.push("    ");
        let start = self.output.text.len();
        self.push("let ");
        self.bound[id.get()] = (self.output.text.len() as u32, name.len() as u8);
        self.push(name);
        self.push(" = ");
        self.compute(id);
        self.push(";");
        self.record(id, start);
        self.push("\n");
    }

    #[inline]
    pub(super) fn push(&mut self, text: &str) {
        self.output.text.push_str(text);
    }

    fn record(&mut self, id: Id, start: usize) {
        if let Some(owner) = self.function[id].owner {
            self.output.spans.push((start as u32..self.output.text.len() as u32, owner.node));
        }
    }

    /// Writes a value's name or expression, so that it binds at least as tightly as `demand`.
    pub(super) fn value(&mut self, id: Id, demand: Precedence) {
        if let (start, length @ 1..) = self.bound[id.get()] {
            let start = start as usize;
            return self.output.text.extend_from_within(start..start + usize::from(length));
        }
        let precedence = match self.function[id].op {
            Op::Code(Code(template), _) => template.precedence,
            Op::FloatToBool => Precedence::Loose,
            Op::Constant(value)
                if value.ty() == Type::Float && value.numbers()[0].is_sign_negative() =>
            {
                Precedence::Unary
            }
            _ => Precedence::Primary,
        };
        let start = self.output.text.len();
        if precedence < demand {
            self.push("(");
            self.compute(id);
            self.push(")");
        } else {
            self.compute(id);
        }
        self.record(id, start);
    }

    fn compute(&mut self, id: Id) {
        let (function, names) = (self.function, self.names);
        let arguments = function.arguments(id);
        let text = &mut self.output.text;
        match function[id].op {
            Op::Constant(value) => text::value(text, value),
            Op::Attribute(attribute) => text.extend(["mesh.", attribute.name()]),
            Op::Host(input) => text.extend(["host.", HostInput::name(input)]),
            Op::Uniform(place) => text.extend(["params.", &names.uniforms[place as usize]]),
            Op::Live(place) => put!(text, "live[{place}]"),
            Op::Texture(place) => text.push_str(&names.textures[place as usize].0),
            Op::Sampler(place) => text.push_str(&names.textures[place as usize].1),
            Op::Varying(from) => text.extend(["in.", &names.varyings[&from]]),
            Op::Runtime => self.value(arguments[0], Precedence::Loose),
            Op::FloatToBool => {
                self.value(arguments[0], Precedence::Sum);
                self.push(" != 0.0");
            }
            Op::Swizzle(mask) => {
                self.value(arguments[0], Precedence::Primary);
                let letters = if function[arguments[0]].is_color { "rgba" } else { "xyzw" };
                self.push(".");
                mask.components()
                    .iter()
                    .for_each(|&place| self.push(&letters[place.into()..][..1]));
            }
            Op::Construct | Op::BoolToFloat => {
                text.push_str(function[id].ty.unwrap_or(Type::Float).wgsl());
                for (place, &argument) in arguments.iter().enumerate() {
                    self.push(if place == 0 { "(" } else { ", " });
                    self.value(argument, Precedence::Loose);
                }
                self.push(")");
            }
            Op::Code(Code(template), generic) => {
                let (mut next, library) = (0, self.program.analysis.library());
                for piece in &template.pieces {
                    if let Piece::Hole(demand) = piece {
                        self.value(arguments[next], *demand);
                        next += 1;
                    } else {
                        names.write_piece(&mut self.output.text, piece, generic, library);
                    }
                }
            }
        }
    }
}
