//! Sorts nodes so that each follows the ones it reads, and finds cycles.

use super::{Analysis, Fault, NodeIndex, Source};
use crate::Graph;

#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    /// On the stack, at this depth.
    Open(u32),
    Done,
}

impl Analysis {
    pub(super) fn sort(&mut self, graph: &Graph) {
        let mut visits = vec![Visit::NotYet; self.nodes.len()];
        // Each node being visited, with the next of its inputs to follow.
        let mut stack: Vec<(NodeIndex, usize)> = Vec::new();
        for root in self.output.into_iter().chain((0..self.nodes.len()).map(NodeIndex::new)) {
            if !matches!(visits[root.get()], Visit::NotYet) {
                continue;
            }
            visits[root.get()] = Visit::Open(0);
            stack.push((root, 0));
            while let Some((index, next)) = stack.last_mut() {
                let (index, input) = (*index, *next);
                *next += 1;
                match self.sources(index).get(input) {
                    Some(&Source::Link(from, _)) => match visits[from.get()] {
                        Visit::NotYet => {
                            visits[from.get()] = Visit::Open(stack.len() as u32);
                            stack.push((from, 0));
                        }
                        Visit::Open(depth) => {
                            self.cut_cycle(graph, &stack[depth as usize..], input)
                        }
                        Visit::Done => {}
                    },
                    Some(_) => {}
                    None => {
                        visits[index.get()] = Visit::Done;
                        self.order.push(index);
                        stack.pop();
                    }
                }
            }
        }
    }

    /// Reports a cycle and forgets the link that closes it, so that later steps see none.
    fn cut_cycle(&mut self, graph: &Graph, cycle: &[(NodeIndex, usize)], input: usize) {
        const MOST_KEPT: usize = 16;
        let Some(&(last, _)) = cycle.last() else { return };
        let slot = self.nodes[last.get()].first_source as usize + input;
        self.sources[slot] = Source::Default;
        let ids = cycle.iter().rev().take(MOST_KEPT).map(|(index, _)| graph.at(*index).0.clone());
        self.report(graph, last, Fault::Cycle(ids.collect()));
    }
}
