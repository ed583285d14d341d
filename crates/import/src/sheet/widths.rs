//! Converts wires between widths, with a node only where a link would not do it.

use super::{Refusal, Sheet};
use crate::term::{Term, Wire};
use shadeloom_graph::library::{InputDefault, Mask, PortType, Role};
use shadeloom_graph::{Library, Link, Node, NodeDef, Type};

/// Whether a link straight to `to` gives what a conversion by way of the wire's type would.
fn can_skip(wire: &Wire, to: Type) -> bool {
    let Wire { held, ty, .. } = *wire;
    let loses_nothing =
        ty != Type::Bool && (to.width() <= ty.width() || held.is_vector() && held < ty);
    held == ty || ty == to || to == Type::Bool || loses_nothing
}

/// Whether each component of a common node's result depends on that of its inputs alone.
fn treats_components_alone(ty: &str) -> bool {
    matches!(
        ty,
        "add"
            | "subtract"
            | "multiply"
            | "divide"
            | "power"
            | "lerp"
            | "min"
            | "max"
            | "clamp"
            | "blend"
            | "branch"
    )
}

impl Sheet {
    /// The wire as an input of type `to` would get it.
    pub(crate) fn convert(&mut self, wire: &Wire, to: Type) -> Result<Wire, Refusal> {
        if !wire.ty.converts_to(to) {
            return Err(format!("a {} cannot stand for a {to}", wire.ty));
        }
        Ok(match wire.constant() {
            Some(value) => value.convert(to).into(),
            None if can_skip(wire, to) => Wire { ty: to, ..wire.clone() },
            None => Wire { ty: to, ..self.settled(wire) },
        })
    }

    /// The wire on an output of just its own type.
    fn settled(&mut self, wire: &Wire) -> Wire {
        if wire.held == wire.ty { wire.clone() } else { self.on_a_node(wire) }
    }

    /// The wire, passed through a node of its type.
    fn on_a_node(&mut self, wire: &Wire) -> Wire {
        let ty = match wire.ty {
            Type::Bool => "boolean",
            Type::Float => "float",
            Type::Vec2 => "vector2",
            Type::Vec3 => "vector3",
            Type::Vec4 => "vector4",
            _ => return wire.clone(),
        };
        let id = self.add(Node::new(ty).with_input("value", wire.input.clone()));
        Wire::linked(Link::new(&id, "out"), wire.ty)
    }

    /// Some of a wire's components, by a mask such as `xy`.
    pub(crate) fn components(&mut self, wire: &Wire, letters: &str) -> Result<Term, Refusal> {
        let mask = Mask::parse(letters).ok_or_else(|| format!("there is no `.{letters}`"))?;
        let (picked, whole) = (mask.components(), Term::from(wire.clone()));
        if picked.iter().copied().eq(0..picked.len() as u8) {
            Ok(self.convert(wire, Type::with_width(picked.len()))?.into())
        } else if let &[one] = picked {
            let is_held =
                wire.held > wire.ty && wire.ty.is_vector() && Some(one.into()) < wire.ty.width();
            if let Some(channel) = self.channel(wire, one.into()) {
                return Ok(channel.into());
            }
            let whole = if is_held { Wire { ty: wire.held, ..wire.clone() }.into() } else { whole };
            let split = self.call("split", &[(None, whole)], true)?;
            Ok(split.part(&"xyzw"[one.into()..][..1]).cloned().unwrap_or_default())
        } else {
            self.call("swizzle", &[(None, whole), (Some("mask"), letters.into())], true)
        }
    }

    /// The output that a texture's sample has for one of the wire's components.
    fn channel(&self, wire: &Wire, place: usize) -> Option<Wire> {
        let link = wire.input.link().filter(|link| &*link.port == "rgba")?;
        let port = &"rgba"[place..][..1];
        let def = Library::builtin().get(&self.nodes[&link.node].0.ty)?;
        let is_meant = wire.ty.is_vector() && Some(place) < wire.ty.width();
        (is_meant && def.output_index(&port.into()).is_some())
            .then(|| Wire::linked(Link::new(&link.node, port), Type::Float))
    }

    /// Readies the wires for a node's inputs, and gives the node's `T`: as it is meant, and as it will
    /// be, which is wider if the links bring components that can do no harm.
    pub(super) fn fit(
        &mut self,
        def: &NodeDef,
        wires: &mut [Option<Wire>],
    ) -> Result<(Type, Type), Refusal> {
        let generic_by = |wires: &[Option<Wire>], ty: fn(&Wire) -> Type| {
            if matches!(def.role, Role::Reroute | Role::Sampler) {
                let unlinked = if def.role == Role::Sampler { Type::Texture } else { Type::Float };
                return wires[0].as_ref().map_or(unlinked, ty);
            }
            let generics =
                def.inputs.iter().zip(wires).filter(|(input, _)| input.ty == PortType::Generic);
            let types = generics.filter_map(|(input, wire)| match (wire, input.default) {
                (Some(wire), _) => Some((ty(wire), wire.constant().is_none())),
                (None, InputDefault::Value(value)) => Some((value.ty(), false)),
                (None, InputDefault::Ambient(ambient)) => Some((ambient.ty(), false)),
                (None, _) => None,
            });
            let vectors = types.filter(|(ty, _)| ty.is_vector());
            let linked = vectors.clone().filter(|(_, is_linked)| *is_linked).min();
            linked.or(vectors.max()).map_or(Type::Float, |(ty, _)| ty)
        };
        let generic = generic_by(wires, |wire| wire.ty);
        for (input, wire) in def.inputs.iter().zip(&mut *wires) {
            let (Some(wire), wanted) = (wire, input.ty.resolve(generic)) else { continue };
            if !wire.ty.converts_to(wanted) {
                return Err(format!(
                    "the input `{}` of `{}` cannot take a {}",
                    input.name, def.ty, wire.ty
                ));
            } else if !can_skip(wire, wanted) {
                *wire = self.settled(wire);
            }
        }
        // Settling one wire can leave a wider one to decide `T`, so this comes after.
        let held = generic_by(wires, |wire| wire.held);
        if held == generic
            || generic.is_vector() && held > generic && treats_components_alone(&def.ty)
        {
            return Ok((generic, held));
        }
        let generics =
            def.inputs.iter().zip(wires).filter(|(input, _)| input.ty == PortType::Generic);
        for wire in generics.filter_map(|(_, wire)| wire.as_mut()) {
            *wire = self.settled(wire);
        }
        Ok((generic, generic))
    }
}
