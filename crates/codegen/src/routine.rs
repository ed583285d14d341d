//! Functions that are ready to be written: the two stages, and one for each use of a subgraph.

use crate::ir::{Code, Function, Id, Op};
use shadeloom_graph::analysis::Callee;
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

    pub(crate) fn work(&self, subroutines: &[Subroutine]) -> Work {
        let mut all = Work::default();
        for id in self.live() {
            let own = match self.function[id].op {
                Op::Code(Code(template), _) => Work {
                    operations: 1,
                    texture_reads: template.uses.texture_reads as usize,
                    host_functions: template.uses.host_functions,
                },
                Op::Call(place) => subroutines[place as usize].work,
                _ => continue,
            };
            let times = self.function.repeats(id);
            all.operations = all.operations.saturating_add(own.operations.saturating_mul(times));
            all.texture_reads =
                all.texture_reads.saturating_add(own.texture_reads.saturating_mul(times));
            all.host_functions |= own.host_functions;
        }
        all
    }
}
