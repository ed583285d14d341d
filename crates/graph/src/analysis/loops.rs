//! Finds which nodes are in which loops, and bounds the work that a shader can do.
//!
//! A node is in a loop if it reads the loop's start other than through its end. Sets of loops are
//! bit masks.

use super::{Analysis, Fault, NodeIndex, Source};
use crate::library::{InputDefault, Reach, Role};
use crate::{Graph, NodeId, Stage};

/// The most loops on one sheet.
pub const MAX_LOOPS: usize = 64;
/// The most passes of one loop.
pub const MAX_COUNT: u32 = 4096;
/// The most passes of all loops together, for one vertex or pixel.
pub const MAX_PASSES: u64 = 65_535;
/// The most nodes evaluated for one vertex or pixel, counting each pass and each call.
pub const MAX_WORK: u64 = 1_000_000;
/// The most nodes once each call is written out, as drivers do.
pub const MAX_SIZE: u64 = 200_000;
/// How deep loops may lie within each other on one sheet.
pub const MAX_NESTING: u32 = 16;

/// A loop's place in [`Analysis::loops`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoopIndex(u8);

impl LoopIndex {
    /// The place as a plain number.
    pub fn get(self) -> usize {
        self.0.into()
    }
}

/// A Repeat Start with its Repeat End.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    /// Its start, which counts as inside it.
    pub start: NodeIndex,
    /// Its end, which does not.
    pub end: NodeIndex,
    /// The most passes that it makes.
    pub limit: u32,
    /// Whether all pixels make the same passes, here and in the loops around it.
    pub is_in_step: bool,
    /// The loop directly around it.
    pub parent: Option<LoopIndex>,
    /// How many loops are around it.
    pub depth: u32,
}

/// A way to get a loop wrong.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Misuse {
    #[error("its input \"loop\" must be linked straight to a Repeat Start")]
    NoStart,
    #[error("the loop has no end; link its output \"loop\" to a Repeat End")]
    NoEnd,
    #[error("the loop already ends at {:?}; delete one of the two", &**.0)]
    SecondEnd(NodeId),
    #[error("it reads a value from inside the loop {:?}; values leave a loop only through its Repeat End", &**.0)]
    Leak(NodeId),
    #[error("it reads from inside two loops, and neither is within the other")]
    Crossed,
    #[error(
        "{0} compares neighbouring pixels, which may have left the loop; unlink the loop's count and stop, or move this out of it"
    )]
    OutOfStep(String),
    #[error("{0} works between the stages, so it cannot be in a loop")]
    BetweenStages(String),
    #[error("a loop makes at most {MAX_COUNT} passes")]
    Count,
    #[error("a graph or subgraph has at most {MAX_LOOPS} loops")]
    TooMany,
    #[error(
        "with the loops around it, this can make more than {MAX_PASSES} passes for one pixel, which could hang a GPU; lower a count or a limit"
    )]
    Passes,
    #[error(
        "counting each pass and each call, this comes to more than {MAX_WORK} nodes for one pixel, which could hang a GPU"
    )]
    Work,
    #[error(
        "with each call written out, as a driver does, this comes to more than {MAX_SIZE} nodes"
    )]
    Size,
    #[error("loops lie within each other at most {MAX_NESTING} deep")]
    TooDeep,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Loops {
    list: Vec<Loop>,
    /// For each node, unless there are no loops.
    innermost: Vec<Option<LoopIndex>>,
    load: Load,
}

/// What a sheet comes to for one vertex or pixel.
#[derive(Clone, Copy, Debug, Default)]
struct Load {
    passes: u64,
    work: u64,
    size: u64,
}

fn members(set: u64) -> impl Iterator<Item = usize> {
    let sets = std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)));
    sets.take_while(|&set| set != 0).map(|set| set.trailing_zeros() as usize)
}

impl Analysis {
    /// The loops that have both their ends.
    pub fn loops(&self) -> &[Loop] {
        &self.loops.list
    }

    /// The loops that a node is in, from the innermost outward.
    pub fn loops_around(&self, index: NodeIndex) -> impl Iterator<Item = LoopIndex> {
        let innermost = self.loops.innermost.get(index.get()).copied().flatten();
        std::iter::successors(innermost, |inner| self.loops.list[inner.get()].parent)
    }

    pub(super) fn find_loops(&mut self, graph: &Graph) {
        if self.definitions.are_plain() {
            let count = self.nodes.len() as u64;
            self.loops.load = Load { passes: 0, work: count, size: count };
            return;
        }
        let mut faults = Vec::new();
        self.pair_ends(graph, &mut faults);
        if !self.loops.list.is_empty() {
            self.nest(graph, &mut faults);
        }
        self.count_work(&mut faults);
        for (index, misuse) in faults {
            self.report(graph, index, Fault::Loop(misuse));
        }
    }

    fn pair_ends(&mut self, graph: &Graph, faults: &mut Vec<(NodeIndex, Misuse)>) {
        let mut list: Vec<Loop> = Vec::new();
        for end in self.with_role(Role::RepeatEnd) {
            let Source::Link(start, 0) = self.sources(end)[0] else { continue };
            let Some(def) = self.node(start).def else { continue };
            if let Some(first) = list.iter().find(|one| one.start == start) {
                faults.push((end, Misuse::SecondEnd(graph.at(first.end).0.clone())));
                continue;
            } else if list.len() == MAX_LOOPS {
                faults.push((start, Misuse::TooMany));
                continue;
            }
            let (count, stop) = (self.sources(start)[0], self.sources(end)[1]);
            let limit = match (count, def.inputs[0].default) {
                (Source::Value(count), _) | (Source::Default, InputDefault::Value(count)) => {
                    count.numbers()[0] as u32
                }
                _ => def.settings[0].number(graph.at(start).1).unwrap_or(0),
            };
            if limit > MAX_COUNT {
                faults.push((start, Misuse::Count));
            }
            let is_in_step = ![count, stop].iter().any(|source| matches!(source, Source::Link(..)));
            let limit = if limit > MAX_COUNT { 1 } else { limit };
            list.push(Loop { start, end, limit, is_in_step, parent: None, depth: 0 });
        }
        if list.len() < MAX_LOOPS || faults.is_empty() {
            let is_unpaired = |start: &NodeIndex| list.iter().all(|one| one.start != *start);
            faults.extend(
                self.with_role(Role::RepeatStart)
                    .filter(is_unpaired)
                    .map(|start| (start, Misuse::NoEnd)),
            );
        }
        self.loops.list = list;
    }

    /// Finds each node's innermost loop, and each loop's parent.
    fn nest(&mut self, graph: &Graph, faults: &mut Vec<(NodeIndex, Misuse)>) {
        let list = &self.loops.list;
        let leak =
            |set: u64| Misuse::Leak(graph.at(list[set.trailing_zeros() as usize].start).0.clone());
        // The loops that each node reads from within, and those whose results it reads.
        let (mut open, mut ended) = (vec![0u64; self.nodes.len()], vec![0u64; self.nodes.len()]);
        for (bit, one) in list.iter().enumerate() {
            (open[one.start.get()], ended[one.end.get()]) = (1 << bit, 1 << bit);
        }
        for &index in &self.order {
            let at = index.get();
            let own_end = ended[at];
            for from in self.upstream(index) {
                open[at] |= open[from.get()] & !own_end;
                ended[at] |= ended[from.get()];
            }
            let leaked = if Some(index) == self.output { open[at] } else { open[at] & ended[at] };
            if leaked != 0 {
                faults.push((index, leak(leaked)));
                open[at] &= !leaked;
            }
        }

        let mut around: Vec<u64> = list.iter().map(|one| open[one.end.get()]).collect();
        for middle in 0..list.len() {
            let further = around[middle];
            around
                .iter_mut()
                .filter(|set| **set >> middle & 1 != 0)
                .for_each(|set| *set |= further);
        }
        // The loop of a set that lies within all the others.
        let innermost = |set: u64| {
            let holds =
                |&bit: &usize| around[bit] >> bit & 1 == 0 && set & !around[bit] == 1 << bit;
            members(set).find(holds).map(|bit| LoopIndex(bit as u8))
        };
        self.loops.innermost = open.iter().map(|&set| innermost(set)).collect();
        for &index in &self.order {
            let is_crossed = |index: NodeIndex| {
                open[index.get()] != 0 && self.loops.innermost[index.get()].is_none()
            };
            if is_crossed(index) && !self.upstream(index).any(is_crossed) {
                faults.push((index, Misuse::Crossed));
            }
        }
        let in_step: Vec<bool> = list.iter().map(|one| one.is_in_step).collect();
        for (one, &around) in self.loops.list.iter_mut().zip(&around) {
            one.parent = self.loops.innermost[one.end.get()];
            one.depth = around.count_ones();
            one.is_in_step &= members(around).all(|bit| in_step[bit]);
        }
    }

    /// Reports what cannot be in its loop. It needs to know which outputs are read.
    pub(super) fn check_loop_members(&mut self, graph: &Graph) {
        let mut faults = Vec::new();
        for &index in self.order.iter().filter(|_| !self.loops.list.is_empty()) {
            let (Some(inner), Some(def)) = (self.loops_around(index).next(), self.node(index).def)
            else {
                continue;
            };
            let Loop { is_in_step, depth, start, .. } = self.loops.list[inner.get()];
            let read = Some(self.demand.outputs(index, Stage::Pixel)).filter(|&read| read != 0);
            if depth == MAX_NESTING && index == start {
                faults.push((index, Misuse::TooDeep));
            } else if self.passed_input(graph, index).is_some() {
                continue;
            } else if def.inputs.iter().any(|input| input.stage.is_some()) {
                faults.push((index, Misuse::BetweenStages(def.title.clone())));
            } else if !is_in_step && def.reach(read.unwrap_or(u32::MAX)) == Reach::PixelsInStep {
                faults.push((index, Misuse::OutOfStep(def.title.clone())));
            }
        }
        faults
            .into_iter()
            .for_each(|(index, misuse)| self.report(graph, index, Fault::Loop(misuse)));
    }

    fn count_work(&mut self, faults: &mut Vec<(NodeIndex, Misuse)>) {
        let mut all = Load::default();
        for &index in &self.order {
            let mut around =
                self.loops_around(index).map(|one| &self.loops.list[one.get()]).peekable();
            let start = around.peek().map(|one| one.start);
            let times = around.fold(1u64, |times, one| times.saturating_mul(one.limit.into()));
            let own =
                self.callee(index).map(|callee| callee.analysis.loops.load).unwrap_or_else(|| {
                    let weight = self.node(index).def.map_or(1, |def| def.weight());
                    Load { passes: u64::from(start == Some(index)), work: weight, size: weight }
                });
            let with_it = Load {
                passes: all.passes.saturating_add(times.saturating_mul(own.passes)),
                work: all.work.saturating_add(times.saturating_mul(own.work)),
                size: all.size + own.size,
            };
            let misuse = match with_it {
                Load { passes, .. } if passes > MAX_PASSES => Misuse::Passes,
                Load { size, .. } if size > MAX_SIZE => Misuse::Size,
                Load { work, .. } if work > MAX_WORK => Misuse::Work,
                _ => {
                    all = with_it;
                    continue;
                }
            };
            // Whatever is over is blamed and so not run, which leaves room for what follows.
            let culprit = start.filter(|_| own.work == 1).unwrap_or(index);
            if faults.last().is_none_or(|(last, _)| *last != culprit) {
                faults.push((culprit, misuse));
            }
        }
        self.loops.load = all;
    }
}
