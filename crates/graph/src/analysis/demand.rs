//! Works out, upstream, which outputs each stage must compute.

use super::{Analysis, Fault, NodeIndex, Source};
use crate::library::{Reach, Role};
use crate::{Graph, Stage, Stages};

const STAGES: [Stage; 2] = [Stage::Vertex, Stage::Pixel];

/// Some of a node's outputs in one stage. An output node's are its inputs.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// The node.
    pub node: NodeIndex,
    /// The stage.
    pub stage: Stage,
    /// The outputs, as a bit mask.
    pub outputs: u32,
}

impl Wanted {
    /// All the outputs.
    pub fn all(node: NodeIndex, stage: Stage) -> Self {
        Self { node, stage, outputs: u32::MAX }
    }
}

/// For each node and stage, the outputs that something needs.
#[derive(Clone, Debug, Default)]
pub struct Demand(Vec<[u32; 2]>);

impl Demand {
    /// The outputs of `node` that `stage` needs, as a bit mask.
    #[inline]
    pub fn outputs(&self, node: NodeIndex, stage: Stage) -> u32 {
        self.0[node.get()][stage as usize]
    }

    /// How many nodes `stage` needs.
    pub fn count(&self, stage: Stage) -> usize {
        self.0.iter().filter(|masks| masks[stage as usize] != 0).count()
    }
}

impl Analysis {
    pub(super) fn infer_stages(&mut self, graph: &Graph) {
        let root = self.output.map(|output| Wanted::all(output, Stage::Pixel));
        self.demand = self.demand_of(graph, root.as_slice());
        let definitions = self.definitions.clone();
        let role = self.output.and_then(|output| Some(self.node(output).def?.role));
        for place in 0..self.nodes.len() {
            let (index, [at_vertex, at_pixel]) = (NodeIndex::new(place), self.demand.0[place]);
            if at_pixel != 0 {
                self.nodes[place].stages = Stages::from(Stage::Pixel);
            }
            if at_vertex != 0 {
                self.nodes[place].stages |= Stage::Vertex.into();
            }
            if at_vertex == 0 && role != Some(Role::SubgraphOutput) {
                continue;
            }
            let Some(def) = definitions.get(self.nodes[place].def) else { continue };
            if self.passed_input(graph, index).is_some() {
                continue;
            }
            if def.reach(at_vertex) > Reach::Anywhere {
                self.report(graph, index, Fault::PixelOnly(def.title.clone()));
            } else if role == Some(Role::SubgraphOutput)
                && def.inputs.iter().any(|input| input.stage.is_some())
            {
                let message = format!(
                    "{} passes a value from vertices to pixels, which a subgraph cannot; put it outside",
                    def.title
                );
                self.report(graph, index, Fault::Other(message));
            }
        }
    }

    /// The placeholders that `demand` needs, each with the first node of this sheet that leads to it.
    pub(super) fn unfinished(&self, demand: &Demand) -> impl Iterator<Item = (NodeIndex, &Fault)> {
        let order = if self.definitions.are_plain() { &[][..] } else { &self.order };
        let mut seen = rustc_hash::FxHashSet::default();
        let faults = order.iter().flat_map(move |&index| {
            let needed = demand.outputs(index, Stage::Vertex) | demand.outputs(index, Stage::Pixel);
            let outputs =
                self.node(index).def.into_iter().flat_map(move |def| def.outputs_in(needed));
            outputs
                .flat_map(move |output| output.unfinished.iter().map(move |fault| (index, fault)))
        });
        faults.filter(move |(index, fault)| {
            seen.insert((
                matches!(fault, Fault::Unfinished(_)).then_some(*index),
                fault.to_string(),
            ))
        })
    }

    /// What the output needs.
    pub fn demand(&self) -> &Demand {
        &self.demand
    }

    /// What `roots` need. A value from inside a loop needs the whole loop.
    pub fn demand_of(&self, graph: &Graph, roots: &[Wanted]) -> Demand {
        let mut demand = Demand(vec![[0; 2]; self.nodes.len()]);
        let mut roots = roots.to_vec();
        while !roots.is_empty() {
            for root in roots.drain(..) {
                demand.0[root.node.get()][root.stage as usize] |= root.outputs;
            }
            self.order
                .iter()
                .rev()
                .for_each(|&index| self.pass_upstream(graph, index, &mut demand));
            for (one, stage) in self.loops().iter().flat_map(|one| STAGES.map(|stage| (one, stage)))
            {
                if demand.outputs(one.start, stage) != 0 && demand.outputs(one.end, stage) == 0 {
                    roots.push(Wanted::all(one.end, stage));
                }
            }
        }
        demand
    }

    #[inline]
    fn pass_upstream(&self, graph: &Graph, index: NodeIndex, demand: &mut Demand) {
        let wanted = demand.0[index.get()];
        let Some(def) = (wanted != [0; 2]).then(|| self.node(index).def).flatten() else { return };
        let passed = self.passed_input(graph, index);
        for stage in STAGES.into_iter().filter(|&stage| wanted[stage as usize] != 0) {
            let read =
                passed.map_or_else(|| def.inputs_read(wanted[stage as usize]), |place| 1 << place);
            for (place, (input, source)) in def.inputs.iter().zip(self.sources(index)).enumerate() {
                if let Source::Link(from, output) = *source
                    && read >> place & 1 != 0
                {
                    let stage = input.stage.filter(|_| passed.is_none()).unwrap_or(stage);
                    demand.0[from.get()][stage as usize] |= 1 << output;
                }
            }
        }
    }
}
