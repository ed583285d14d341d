//! Literals and comments.

use super::put;
use shadeloom_graph::{Type, Value};

/// Writes a value as a WGSL literal or constructor.
pub(super) fn value(text: &mut String, value: Value) {
    match (value.ty(), value.numbers()) {
        (Type::Bool, _) => put!(text, "{}", value.is_true()),
        (Type::Float, numbers) => number(text, numbers[0]),
        (ty, numbers) => {
            let is_splat = numbers.iter().all(|&other| other == numbers[0]);
            text.push_str(ty.wgsl());
            for (place, &one) in
                numbers[..if is_splat { 1 } else { numbers.len() }].iter().enumerate()
            {
                text.push_str(if place == 0 { "(" } else { ", " });
                number(text, one);
            }
            text.push(')');
        }
    }
}

fn number(text: &mut String, number: f32) {
    let mut digits = zmij::Buffer::new();
    // The shortest digits of the largest floats lie just outside f32, which WGSL refuses.
    text.push_str(match number.abs() < 1e38 {
        true => digits.format_finite(number),
        false => digits.format_finite(f64::from(number)),
    });
}

/// Users' text, made safe for a `//` comment: nothing that WGSL counts as a line break is left.
pub(super) fn comment(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
