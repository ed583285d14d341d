//! What reaches a node's inputs, by Unity's rules of width.

use super::{BOOK, Converter, Flow};
use crate::sheet::Refusal;
use crate::term::Term;
use crate::unity::model::{Kind, Node, Slot};
use crate::unity::values;
use shadeloom_graph::{Type, Value};

/// Whether a node's recipe has this word.
pub(super) fn has_word(node: &Node, word: &str) -> bool {
    BOOK.get(node.class()).is_some_and(|recipe| recipe.words.contains(&word))
}

/// The width of a node's dynamic vectors, and the size of its dynamic matrices.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) width: usize,
    pub(super) size: usize,
}

impl Converter<'_, '_> {
    /// Passes on how many components are read, so that a UV need not have Unity's four.
    pub(super) fn note_needs(&mut self, place: usize) {
        let node = &self.source.nodes[place];
        let read =
            node.outputs().filter_map(|slot| Some((slot, *self.needs.get(&(place, slot.id))?)));
        let is_plain =
            node.outputs().all(|slot| slot.kind() == Kind::Dynamic) && !has_word(node, "mixes");
        // A matrix, which may come to a Multiply, mixes the components too.
        let may_be_matrix = |slot: &Slot| {
            let source = slot.from.map(|(from, id)| (&self.source.nodes[from], id));
            source.is_some_and(|(from, id)| {
                from.outputs().any(|one| one.id == id && matches!(one.kind(), Kind::Matrix(_)))
            })
        };
        let of_dynamic = match node.class() {
            "SplitNode" => read.map(|(slot, _)| slot.id.clamp(1, 4) as usize).max(),
            _ if node.inputs().any(may_be_matrix) => Some(4),
            _ if is_plain || node.class() == "RedirectNodeData" => read.map(|(_, need)| need).max(),
            _ => Some(4),
        };
        for (slot, from) in node.inputs().filter_map(|slot| Some((slot, slot.from?))) {
            let fixed = slot
                .kind()
                .ty()
                .and_then(Type::width)
                .filter(|_| node.class() != "RedirectNodeData");
            let need = self.needs.entry(from).or_default();
            *need = fixed.or(of_dynamic).unwrap_or(1).max(*need);
        }
    }

    pub(super) fn flow(&self, slot: &Slot) -> Option<&Flow> {
        self.flows.get(&slot.from?)
    }

    /// The narrowest vector and the smallest matrix that are linked to dynamic inputs.
    pub(super) fn shape(&self, node: &Node) -> Shape {
        let dynamic =
            node.inputs().filter(|slot| matches!(slot.kind(), Kind::Dynamic | Kind::Matrix(None)));
        let flows = dynamic.filter_map(|slot| self.flow(slot));
        let size = flows.clone().map(|flow| flow.size).filter(|&size| size > 0).min();
        let width = size.or(flows.map(|flow| flow.term.width()).filter(|&width| width > 1).min());
        let takes_matrix = node.inputs().any(|slot| slot.kind() == Kind::Matrix(None));
        Shape { width: width.unwrap_or(1), size: size.unwrap_or(if takes_matrix { 2 } else { 0 }) }
    }

    /// An input's value, as the slot's type has it.
    pub(super) fn input(
        &mut self,
        node: &Node,
        slot: &Slot,
        shape: Shape,
    ) -> Result<Term, Refusal> {
        let Some(flow) = self.flow(slot).cloned() else { return self.typed_in(node, slot, shape) };
        if flow.term == Term::Nothing {
            return Err(format!(
                "its input {:?} is linked to something that could not be converted",
                slot.name()
            ));
        }
        let (kind, wire) = (slot.kind(), flow.term.wire().cloned());
        let wanted = match kind {
            Kind::Matrix(_) | Kind::Dynamic if flow.size > 0 => {
                let size = if let Kind::Matrix(Some(size)) = kind { size } else { shape.size };
                return if flow.size > size {
                    self.call(node, "corner", &[flow.term, size.into()], true)
                } else {
                    Ok(flow.term)
                };
            }
            Kind::Dynamic if flow.term.width() > 1 && !has_word(node, "own_widths") => {
                Type::with_width(shape.width)
            }
            Kind::Plain(ty) | Kind::Color(ty) | Kind::Bound(ty, ..) => ty,
            Kind::Dynamic if flow.term.width() > 0 => {
                wire.as_ref().map_or(Type::Float, |wire| wire.ty.max(Type::Float))
            }
            Kind::Dynamic => Type::Float,
            _ => return Ok(flow.term),
        };
        let wire = wire.ok_or_else(|| {
            format!("its input {:?} is linked to something that is not a number", slot.name())
        })?;
        Ok(self.sheet.convert(&wire, wanted)?.into())
    }

    fn typed_in(&mut self, node: &Node, slot: &Slot, shape: Shape) -> Result<Term, Refusal> {
        let fields = &slot.object.fields;
        let saved = values::term(&fields["m_Value"]);
        let as_type = |ty: Type| Term::from(saved.constant().unwrap_or(Value::ZERO).convert(ty));
        Ok(match slot.kind() {
            Kind::Color(ty) if !slot.object.is_on("m_ColorMode") => {
                self.call(node, "decoded", &[as_type(ty)], true)?
            }
            Kind::Plain(ty) | Kind::Color(ty) => as_type(ty),
            Kind::Bound(_, function, field) => {
                self.call(node, function, &[values::term(&fields[field])], true)?
            }
            Kind::Dynamic => {
                // Multiply keeps a matrix, whose first row is the vector.
                let row = ["e00", "e01", "e02", "e03"]
                    .map(|name| saved.part(name).and_then(Term::number).map(f64::from));
                let value = match row {
                    [Some(x), Some(y), Some(z), Some(w)] => Term::numbers(&[x, y, z, w]).constant(),
                    _ => saved.constant(),
                };
                let width = if has_word(node, "own_widths") { 1 } else { shape.width };
                let value = value.unwrap_or(Value::ZERO).convert(Type::with_width(width));
                let is_even = value.numbers().iter().all(|number| *number == value.numbers()[0]);
                value.convert(if is_even { Type::Float } else { value.ty() }).into()
            }
            Kind::Matrix(size) => {
                self.call(node, "matrix_of", &[saved, size.unwrap_or(shape.size).into()], true)?
            }
            Kind::Texture(ty) => {
                let asset = ["m_Texture", "m_TextureArray", "m_Cubemap"]
                    .iter()
                    .find_map(|field| fields.get(field));
                self.held_texture(asset, ty, slot.object.integer("m_DefaultType").unwrap_or(0))
            }
            Kind::Gradient => values::gradient(&fields["m_Value"]),
            Kind::Sampler | Kind::Connection | Kind::Foreign => Term::Nothing,
        })
    }
}
