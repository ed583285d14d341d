//! Moves costly work that is the same for every pixel to the vertices, which hand it on unblended.

use crate::ir::{Code, Function, Id, Op};
use crate::routine::{Routine, Subroutine, work_of};
use shadeloom_graph::library::{Mask, Shape};
use shadeloom_graph::{Ambient, HostInput, Type};

/// Anything cheaper than a sine of a product gains nothing for its varying: see `docs/performance.md`.
const LEAST_COST: u32 = 5;
/// Moved work takes the varyings no further than this, since Bevy needs up to six of WebGPU's 16.
pub(crate) const MOST_VARYINGS: usize = 10;

/// How often a value changes, seldom first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Rate {
    /// The driver works it out as it compiles.
    Constant,
    /// It is the same all over one instance.
    Steady,
    Pixel,
}

/// The pixel stage without its steady work.
pub(crate) struct Moved<'a> {
    pub(crate) pixel: Function<'a>,
    /// What each of the old pixel stage's values has become.
    pub(crate) copies: Vec<Option<Id>>,
    /// The values of the vertex stage that carry the work.
    pub(crate) carriers: Vec<Id>,
}

/// Moves what is worth it from `pixel` to `vertex`, through at most `room` varyings.
pub(crate) fn move_to_vertices<'a>(
    pixel: &Routine<'a>,
    vertex: &mut Function<'a>,
    subroutines: &[Subroutine],
    room: usize,
) -> Option<Moved<'a>> {
    let (source, rates) = (&pixel.function, rates(pixel, subroutines));
    let late = Some(choose(pixel, subroutines, &rates, false)).filter(|late| !late.is_empty())?;
    let early = choose(pixel, subroutines, &rates, true);
    let components = |values: &Vec<Id>| values.iter().map(|&id| source.width(id)).sum::<usize>();
    let slots = pack(source, [late, early].into_iter().min_by_key(components)?, room);
    if slots.is_empty() {
        return None;
    }

    let at_vertex = vertex.copy_from(source, slots.iter().flatten().copied(), &[]);
    let mut function = Function::with_capacity(source.len(), true);
    let (mut carriers, mut stand_ins) = (Vec::new(), Vec::new());
    for slot in slots {
        let parts: Vec<Id> = slot.iter().filter_map(|id| at_vertex[id.get()]).collect();
        let carrier = vertex.join(&parts);
        // Mesa's software driver traces a lone float that a vertex gives back to its uniforms, by
        // every path, which through a few hashes never ends.
        let carrier = vertex.convert(carrier, Type::with_width(vertex.width(carrier).max(2)));
        carriers.push(carrier);
        let (whole, mut first) = (function.add(Op::Varying(carrier), vertex[carrier].ty, &[]), 0);
        for id in slot {
            let next = first + source.width(id) as u8;
            let part = function.swizzle(whole, Mask::new(first..next));
            function[part].owner = source[id].owner;
            function[whole].owner = source[id].owner.filter(|_| first == 0);
            stand_ins.push((id, part));
            first = next;
        }
    }
    let copies = function.copy_from(source, pixel.results.iter().copied(), &stand_ins);
    Some(Moved { pixel: function, copies, carriers })
}

fn rates(pixel: &Routine, subroutines: &[Subroutine]) -> Vec<Rate> {
    let mut rates = vec![Rate::Pixel; pixel.function.len()];
    for id in pixel.live() {
        let arguments = pixel.function.arguments(id).iter().map(|one| rates[one.get()]);
        rates[id.get()] = arguments.fold(own_rate(pixel.function[id].op, subroutines), Rate::max);
    }
    rates
}

/// The rate of an operation on constants. What some host cannot give its vertices, or gives them
/// differently, counts as changing.
#[inline]
pub(crate) fn own_rate(op: Op, subroutines: &[Subroutine]) -> Rate {
    use HostInput::*;
    match op {
        Op::Ambient(Ambient::Host(input)) => own_rate(Op::Host(input), subroutines),
        Op::Ambient(_) | Op::Argument(_) | Op::ArgumentSampler(_) => Rate::Pixel,
        Op::Varying(_) | Op::Host(VertexIndex | FrontFacing | LightDirection | LightColor) => {
            Rate::Pixel
        }
        // Skinning changes these from vertex to vertex.
        Op::Host(WorldFromObject | ObjectFromWorld) => Rate::Pixel,
        Op::Code(Code(template), variant) => {
            // A plain read at one place finds the full-size image, as a vertex's read does.
            let picks_level = template.uses.likes_derivatives
                && variant.has_derivatives
                && template.shape != Shape::Sample;
            let is_for_pixels = picks_level || template.uses.needs_derivatives;
            match is_for_pixels || template.uses.host_functions != 0 {
                true => Rate::Pixel,
                false => Rate::Constant,
            }
        }
        Op::Call(place) => {
            let work = subroutines[place as usize].work;
            if work.uses_derivatives || work.host_functions != 0 {
                Rate::Pixel
            } else {
                Rate::Constant
            }
        }
        // A loop's own values are read from outside only through the loop, which has them all.
        Op::Index(_) | Op::Carried(..) => Rate::Steady,
        Op::Host(_) | Op::Uniform(_) | Op::Live(_) | Op::Texture(_) => Rate::Steady,
        _ => Rate::Constant,
    }
}

/// The steady values to move, costliest first: the last before each pixel's own work, or with
/// `stop_at_shared`, any earlier ones that several of those share.
pub(crate) fn choose(
    pixel: &Routine,
    subroutines: &[Subroutine],
    rates: &[Rate],
    stop_at_shared: bool,
) -> Vec<Id> {
    let function = &pixel.function;
    let mut costs = vec![0u32; function.len()];
    let is_worth_it = |costs: &[u32], id: Id| {
        let has_numbers =
            function[id].ty.is_some_and(|ty| ty.width().is_some() && ty != Type::Bool);
        costs[id.get()] >= LEAST_COST && has_numbers && function[id].scope.is_none()
    };
    let mut is_any = false;
    for id in function.ids().filter(|id| rates[id.get()] == Rate::Steady) {
        let own = work_of(function[id].op, subroutines).map_or(0, |work| work.cost);
        let counts = |one: &&Id| {
            !(stop_at_shared && pixel.uses[one.get()] > 1 && is_worth_it(&costs, **one))
        };
        let before = function.arguments(id).iter().filter(counts).map(|one| costs[one.get()]);
        let own = own.saturating_mul(function.passes(id));
        costs[id.get()] = before.fold(own, u32::saturating_add);
        is_any |= costs[id.get()] >= LEAST_COST;
    }
    if !is_any {
        return Vec::new();
    }

    let (mut is_needed, mut chosen) = (vec![false; function.len()], Vec::new());
    pixel.results.iter().for_each(|id| is_needed[id.get()] = true);
    for id in function.ids().rev() {
        if is_needed[id.get()] && is_worth_it(&costs, id) {
            chosen.push(id);
        } else if is_needed[id.get()] {
            function.arguments(id).iter().for_each(|argument| is_needed[argument.get()] = true);
        }
    }
    chosen.reverse();
    chosen.sort_by_key(|id| std::cmp::Reverse(costs[id.get()]));
    chosen
}

/// Puts each value in the first of `room` vectors that it fits, if any.
fn pack(function: &Function, values: Vec<Id>, room: usize) -> Vec<Vec<Id>> {
    let mut slots = vec![Vec::new(); room];
    for id in values {
        let fits = |slot: &&mut Vec<Id>| {
            slot.iter().chain([&id]).map(|&one| function.width(one)).sum::<usize>() <= 4
        };
        slots.iter_mut().find(fits).into_iter().for_each(|slot| slot.push(id));
    }
    slots.retain(|slot| !slot.is_empty());
    slots
}
