//! Conversions, swizzles and vector construction. All three go through the components' true
//! sources, so splitting a vector and combining it again leaves no code.

use super::{Function, Id, Op};
use shadeloom_graph::library::Mask;
use shadeloom_graph::{Type, Value};

/// Where one component comes from.
#[derive(Clone, Copy, PartialEq)]
enum Lane {
    Number(f32),
    /// A component of a value that is not itself a constant, a swizzle or a construction.
    Of(Id, u8),
}

impl Function<'_> {
    pub(crate) fn width(&self, id: Id) -> usize {
        self[id].ty.and_then(Type::width).unwrap_or(1)
    }

    /// A component of `id` as a link to a `vec4` would deliver it.
    fn lane(&self, id: Id, component: usize) -> Lane {
        let width = self.width(id);
        let mut component = if width == 1 { 0 } else { component };
        if component >= width {
            return Lane::Number(Value::FILL[component]);
        }
        match (self[id].op, self.arguments(id)) {
            (Op::Constant(value), _) => Lane::Number(value.numbers()[component]),
            (Op::Swizzle(mask), &[source]) => Lane::Of(source, mask.components()[component]),
            (Op::Construct, [parts @ .., last]) => {
                for &part in parts {
                    if component < self.width(part) {
                        return self.lane(part, component);
                    }
                    component -= self.width(part);
                }
                self.lane(*last, component)
            }
            _ => Lane::Of(id, component as u8),
        }
    }

    /// The value whose `width` components are `lane(0)`, `lane(1)` and so on.
    fn gather(&mut self, width: usize, lane: impl Fn(&Self, usize) -> Lane) -> Id {
        let lanes: [Lane; 4] = std::array::from_fn(|place| lane(self, place.min(width - 1)));
        let lanes = &lanes[..width];
        let numbers =
            lanes.iter().map(|lane| if let Lane::Number(n) = lane { *n } else { f32::NAN });
        let mut all = [0.0; 4];
        all.iter_mut().zip(numbers).for_each(|(slot, number)| *slot = number);
        if let Some(value) = Value::new(&all[..width]) {
            return self.constant(value);
        }

        let (mut parts, mut count) = ([Id::default(); 4], 0);
        let mut rest = lanes;
        while let [first, ..] = rest {
            let run = match *first {
                Lane::Of(source, _) if self.width(source) > 1 => rest
                    .iter()
                    .take_while(|lane| matches!(lane, Lane::Of(id, _) if *id == source))
                    .count(),
                _ => 1,
            };
            parts[count] = self.run(&rest[..run]);
            (count, rest) = (count + 1, &rest[run..]);
        }
        let ty = Some(Type::with_width(width));
        match &parts[..count] {
            &[whole] => whole,
            all if count == width && all.iter().all(|&part| part == all[0]) => {
                self.add(Op::Construct, ty, &all[..1])
            }
            all => self.add(Op::Construct, ty, all),
        }
    }

    /// One number, or neighbouring lanes that share a source.
    fn run(&mut self, lanes: &[Lane]) -> Id {
        let source = match lanes[0] {
            Lane::Number(number) => {
                return self.constant(Value::new(&[number]).unwrap_or(Value::ZERO));
            }
            Lane::Of(source, _) => source,
        };
        let mask =
            Mask::new(lanes.iter().map(|lane| if let Lane::Of(_, at) = lane { *at } else { 0 }));
        if mask.components() == &[0, 1, 2, 3][..self.width(source)] {
            return source;
        }
        self.add(Op::Swizzle(mask), Some(mask.ty()), &[source])
    }

    pub(crate) fn swizzle(&mut self, id: Id, mask: Mask) -> Id {
        let components = mask.components();
        self.gather(components.len(), |this, place| this.lane(id, components[place].into()))
    }

    pub(crate) fn construct(&mut self, floats: &[Id]) -> Id {
        self.gather(floats.len(), |this, place| this.lane(floats[place], 0))
    }

    /// The components of `parts` in one value. There are at most four.
    pub(crate) fn join(&mut self, parts: &[Id]) -> Id {
        let components = |&id: &Id| (0..self.width(id)).map(move |place| (id, place));
        let lanes: Vec<_> = parts.iter().flat_map(components).collect();
        self.gather(lanes.len(), |this, place| this.lane(lanes[place].0, lanes[place].1))
    }

    /// A `vec4` of a `vec3` and a float.
    pub(crate) fn extend(&mut self, xyz: Id, w: Id) -> Id {
        self.gather(
            4,
            |this, place| if place < 3 { this.lane(xyz, place) } else { this.lane(w, 0) },
        )
    }

    /// Converts as a link does.
    #[inline]
    pub(crate) fn convert(&mut self, id: Id, to: Type) -> Id {
        if self[id].ty == Some(to) { id } else { self.change_type(id, to) }
    }

    fn change_type(&mut self, mut id: Id, to: Type) -> Id {
        if let Some(value) = self.as_constant(id) {
            return self.constant(value.convert(to));
        }
        if self[id].ty == Some(Type::Bool) {
            id = self.add(Op::BoolToFloat, Some(Type::Float), &[id]);
        }
        let Some(width) = to.width() else { return id };
        let id = self.gather(width, |this, place| this.lane(id, place));
        match (to, self.as_constant(id)) {
            (Type::Bool, Some(value)) => self.constant(value.convert(to)),
            (Type::Bool, None) => self.add(Op::FloatToBool, Some(to), &[id]),
            _ => id,
        }
    }
}
