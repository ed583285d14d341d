//! Gives a `let` to each value that is shared, named or long. The rest are written in place.

use super::expression::Writer;
use super::names;
use crate::ir::{Code, Id, Op};
use shadeloom_graph::library::Shape;

/// An expression longer than about this gets a line. That also bounds nesting, and so recursion.
const LONGEST_INLINE: usize = 40;
/// What a name or a number is taken to add to an expression's length.
const WORD: usize = 7;

/// Why a value needs a line, whatever its length.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Pin {
    #[default]
    None,
    /// A loop reads it, and should not compute it again for each pass.
    Hoisted,
    /// It is read after a variable that it depends on has changed.
    Saved,
}

impl Writer<'_, '_> {
    /// Writes the function's `let` lines and loops, after which any of its results can be written.
    pub(super) fn statements(&mut self) {
        let (function, routine) = (self.function, self.routine);
        let pins = self.plan_loops();
        let mut lengths = vec![0u16; function.len()];
        for id in routine.live() {
            let arguments = function.arguments(id);
            let inner: usize =
                arguments.iter().map(|argument| usize::from(lengths[argument.get()])).sum();
            let instruction = &function[id];
            let (length, is_free) = match instruction.op {
                Op::Code(Code(template), _) => {
                    let is_member = matches!(template.shape, Shape::Member | Shape::Swizzle(_));
                    (template.length + inner, is_member && inner <= WORD)
                }
                Op::Construct if arguments.len() == 1 => (WORD + inner, inner <= WORD),
                Op::Construct | Op::BoolToFloat | Op::FloatToBool | Op::Call(_) => {
                    (WORD + inner, false)
                }
                Op::Swizzle(_) => (2 + inner, inner <= WORD),
                Op::Constant(value) => (WORD * value.numbers().len(), true),
                _ => (WORD, true),
            };
            let is_named =
                || instruction.owner.is_some_and(|owner| names::is_named(routine.sheet, owner));
            let pin = pins.get(id.get()).copied().unwrap_or_default();
            // Code without arguments would be a constant expression, as `Op::Runtime` avoids.
            let must_bind = match instruction.op {
                Op::Code(..) if arguments.is_empty() => true,
                Op::Runtime | Op::Identity | Op::Call(_) | Op::Loop(_) => true,
                _ => pin == Pin::Saved,
            };
            // A conversion has no name to give, so it stays in place for longer.
            let is_long = length > LONGEST_INLINE * if instruction.owner.is_some() { 1 } else { 3 };
            let wants_line =
                || routine.uses[id.get()] > 1 || is_long || pin == Pin::Hoisted || is_named();
            let has_line = must_bind || (!is_free && wants_line());
            lengths[id.get()] = if has_line { WORD } else { length } as u16;
            match instruction.scope {
                _ if !has_line => {}
                Some(one) => self.loops[one.get()].statements.push(id),
                None => self.statement(id),
            }
        }
    }

    pub(super) fn statement(&mut self, id: Id) {
        let instruction = &self.function[id];
        if let Op::Loop(one) = instruction.op {
            return self.write_loop(id, one);
        }
        let name = match instruction.owner {
            Some(owner) => self.namer.take(&names::value_name(self.routine.sheet, owner)),
            None => {
                self.namer.take(if instruction.op == Op::Identity { "identity" } else { "value" })
            }
        };
        self.indent();
        let start = self.output.text.len();
        self.push("let ");
        self.declare(id, &name);
        self.push(" = ");
        self.compute(id);
        self.push(";");
        self.record(id, start);
        self.push("\n");
    }
}
