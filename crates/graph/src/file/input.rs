//! Inputs as JSON: a number, a boolean, an array of numbers, or a link.

use crate::{Input, Inputs, Link, Type, Value};
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
use serde::{Serialize, Serializer};
use std::fmt;

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.ty() {
            Type::Bool => to.serialize_bool(self.is_true()),
            Type::Float => to.serialize_f32(self.numbers()[0]),
            _ => self.numbers().serialize(to),
        }
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(value) => value.serialize(to),
            Self::Link(link) => to.collect_str(link),
        }
    }
}

impl Serialize for Inputs {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Inputs {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::unique::entries(from, "input").map(Self::from_sorted)
    }
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(InputVisitor)
    }
}

pub(super) struct InputVisitor;

fn numbers<E: Error>(numbers: &[f32]) -> Result<Input, E> {
    Value::new(numbers).map(Input::Value).ok_or_else(|| match numbers.len() {
        1..=4 => E::custom("the number is too large for a 32-bit float"),
        _ => E::custom("an array must hold one to four numbers"),
    })
}

impl<'de> Visitor<'de> for InputVisitor {
    type Value = Input;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a boolean, an array of numbers, or a link \"node.port\"")
    }

    fn visit_bool<E: Error>(self, on: bool) -> Result<Input, E> {
        Ok(Input::Value(on.into()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Input, E> {
        numbers(&[number as f32])
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Input, E> {
        numbers(&[number as f32])
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Input, E> {
        numbers(&[number as f32])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Input, A::Error> {
        let (mut found, mut count) = ([0.0; 5], 0);
        while count < found.len()
            && let Some(number) = array.next_element()?
        {
            found[count] = number;
            count += 1;
        }
        numbers(&found[..count])
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Input, E> {
        match text.rsplit_once('.') {
            Some((node, port)) if !node.is_empty() && !port.is_empty() => {
                Ok(Input::Link(Link::new(node, port)))
            }
            _ => Err(E::custom(format!("{text:?} is not a link; write \"node.port\""))),
        }
    }
}
