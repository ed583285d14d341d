//! Copies values from one function to another.

use super::{Code, Function, Id, LoopId, Op, Owner};
use shadeloom_graph::library::Variant;

impl<'lib> Function<'lib> {
    /// Copies `wanted` from `source`, with all that they need, and returns each value's new id.
    /// A value that has one of `stand_ins` is replaced by it.
    pub(crate) fn copy_from(
        &mut self,
        source: &Self,
        wanted: impl IntoIterator<Item = Id>,
        stand_ins: &[(Id, Id)],
    ) -> Vec<Option<Id>> {
        self.adopt_from(source, wanted, stand_ins, Some)
    }

    /// [`Self::copy_from`] a function of another sheet, whose nodes `adopt` replaces with this one's.
    pub(crate) fn adopt_from(
        &mut self,
        source: &Self,
        wanted: impl IntoIterator<Item = Id>,
        stand_ins: &[(Id, Id)],
        mut adopt: impl FnMut(Owner) -> Option<Owner>,
    ) -> Vec<Option<Id>> {
        let mut copies = vec![None; source.len()];
        stand_ins.iter().for_each(|&(old, new)| copies[old.get()] = Some(new));
        let mut is_needed = vec![false; source.len()];
        wanted.into_iter().for_each(|id| is_needed[id.get()] = true);
        for id in source.ids().rev() {
            is_needed[id.get()] &= copies[id.get()].is_none();
            if is_needed[id.get()] {
                source.arguments(id).iter().for_each(|argument| is_needed[argument.get()] = true);
            }
        }

        let first_loop = self.loops.len();
        let shifted = |one: LoopId| one.after(first_loop);
        let has_loop =
            source.ids().any(|id| is_needed[id.get()] && matches!(source[id].op, Op::Loop(_)));
        let loops = source.loops.iter().filter(|_| has_loop);
        self.loops.extend(loops.map(|one| super::Loop { parent: one.parent.map(shifted), ..*one }));
        let mut arguments = Vec::new();
        for id in source.ids().filter(|id| is_needed[id.get()]) {
            let original = &source[id];
            let op = match original.op {
                Op::Index(one) => Op::Index(shifted(one)),
                Op::Carried(one, place) => Op::Carried(shifted(one), place),
                Op::Loop(one) => Op::Loop(shifted(one)),
                Op::Exit(one, exit) => Op::Exit(shifted(one), exit),
                Op::Code(code @ Code(template), variant) if !self.has_derivatives => {
                    let has_derivatives = !template.uses.likes_derivatives;
                    Op::Code(code, Variant { has_derivatives, ..variant })
                }
                same => same,
            };
            arguments.clear();
            arguments.extend(source.arguments(id).iter().filter_map(|one| copies[one.get()]));
            let copy = self.add(op, original.ty, &arguments);
            self[copy].owner = self[copy].owner.or_else(|| original.owner.and_then(&mut adopt));
            self[copy].is_color = original.is_color;
            copies[id.get()] = Some(copy);
        }
        copies
    }
}
