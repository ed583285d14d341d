//! Functions that are ready to be written: the two stages, and one for each use of a subgraph.

use crate::ir::{Code, Function, Id, Op};
use shadeloom_graph::analysis::Callee;
use shadeloom_graph::library::Template;
use shadeloom_graph::{Analysis, Graph, NodeIndex};

/// The nodes that a function's values are named after.
#[derive(Clone, Copy)]
pub(crate) struct Sheet<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) analysis: &'a Analysis,
}

pub(crate) struct Routine<'a> {
    pub(crate) sheet: Sheet<'a>,
    pub(crate) function: Function<'a>,
    /// How often each value is read. Those never read are not written.
    pub(crate) uses: Vec<u8>,
}

/// A subgraph, as some calls need it.
pub(crate) struct Subroutine<'a> {
    pub(crate) routine: Routine<'a>,
    pub(crate) callee: &'a Callee,
    /// The values that callers pass, in order.
    pub(crate) parameters: Vec<Id>,
    /// The outputs that it computes, by their places.
    pub(crate) results: Vec<(usize, Id)>,
    /// The first node of the main sheet that needs it.
    pub(crate) caller: NodeIndex,
    pub(crate) work: Work,
}

/// What running a function comes to, its calls included.
#[derive(Clone, Copy, Default)]
pub(crate) struct Work {
    pub(crate) operations: usize,
    pub(crate) texture_reads: usize,
    /// A bit for each function of the host's.
    pub(crate) host_functions: u8,
    /// Whether it compares neighbouring pixels, if only to pick a mip level.
    pub(crate) uses_derivatives: bool,
}

impl<'a> Routine<'a> {
    pub(crate) fn new(
        sheet: Sheet<'a>,
        function: Function<'a>,
        results: impl Iterator<Item = Id>,
    ) -> Self {
        let mut uses = vec![0u8; function.len()];
        let count = |uses: &mut [u8], id: Id| uses[id.get()] = uses[id.get()].saturating_add(1);
        results.for_each(|id| count(&mut uses, id));
        for id in function.ids().rev() {
            if uses[id.get()] > 0 {
                function.arguments(id).iter().for_each(|&argument| count(&mut uses, argument));
            }
        }
        Self { sheet, function, uses }
    }

    /// The values that a result needs, each after its arguments.
    pub(crate) fn live(&self) -> impl Iterator<Item = Id> {
        self.function.ids().filter(|id| self.uses[id.get()] > 0)
    }

    pub(crate) fn live_ops(&self) -> impl Iterator<Item = Op<'a>> {
        self.live().map(|id| self.function[id].op)
    }

    #[inline]
    fn work_of(&self, id: Id, subroutines: &[Subroutine]) -> Option<Work> {
        match self.function[id].op {
            Op::Code(Code(Template { uses, .. }), variant) => Some(Work {
                operations: 1,
                texture_reads: uses.texture_reads as usize,
                host_functions: uses.host_functions,
                uses_derivatives: uses.needs_derivatives
                    || (uses.likes_derivatives && variant.has_derivatives),
            }),
            Op::Call(place) => Some(subroutines[place as usize].work),
            _ => None,
        }
    }

    /// Whether a derivative may be taken of something that depends on `source`.
    pub(crate) fn differentiates(&self, source: Op, subroutines: &[Subroutine]) -> bool {
        let mut depends = vec![false; self.function.len()];
        self.live().any(|id| {
            let op = self.function[id].op;
            depends[id.get()] = op == source
                || matches!(op, Op::Carried(..))
                || self.function.arguments(id).iter().any(|argument| depends[argument.get()]);
            depends[id.get()]
                && self.work_of(id, subroutines).is_some_and(|work| work.uses_derivatives)
        })
    }

    pub(crate) fn work(&self, subroutines: &[Subroutine]) -> Work {
        let mut all = Work::default();
        for id in self.live() {
            let Some(own) = self.work_of(id, subroutines) else { continue };
            let times = self.function.repeats(id);
            all.operations = all.operations.saturating_add(own.operations.saturating_mul(times));
            all.texture_reads =
                all.texture_reads.saturating_add(own.texture_reads.saturating_mul(times));
            all.host_functions |= own.host_functions;
            all.uses_derivatives |= own.uses_derivatives;
        }
        all
    }
}
