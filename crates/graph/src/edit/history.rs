//! Undo and redo, as snapshots that share their nodes.

use super::{Edit, Refusal};
use crate::{Graph, Library};
use std::{collections::VecDeque, sync::Arc};

const MOST_STEPS: usize = 1000;
/// A snapshot costs about 50 bytes a node, so this keeps a large graph's history near 100 MB.
const MOST_NODES_KEPT: usize = 2_000_000;

/// How an edit joins the undo history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// As a step of its own.
    Own,
    /// As part of a gesture, such as a drag, which is one step until [`History::end_gesture`].
    Gesture,
}

/// A graph with its past and, after an undo, its future.
#[derive(Debug)]
pub struct History {
    current: State,
    past: VecDeque<State>,
    future: Vec<State>,
    in_gesture: bool,
    last_code_version: u64,
}

#[derive(Clone, Debug)]
struct State {
    graph: Arc<Graph>,
    code_version: u64,
}

impl History {
    /// A history that starts at `graph`.
    pub fn new(graph: Graph) -> Self {
        Self {
            current: State { graph: Arc::new(graph), code_version: 0 },
            past: VecDeque::new(),
            future: Vec::new(),
            in_gesture: false,
            last_code_version: 0,
        }
    }

    /// The graph as it is now.
    pub fn graph(&self) -> &Arc<Graph> {
        &self.current.graph
    }

    /// A number that is the same for two states only if they have the same analysis and shader.
    pub fn code_version(&self) -> u64 {
        self.current.code_version
    }

    /// Makes an edit. One that changes nothing makes no step.
    pub fn apply(&mut self, edit: Edit, step: Step, library: &Library) -> Result<(), Refusal> {
        let changes_code = edit.changes_code(self.graph());
        let graph = edit.apply(self.graph(), library)?;
        let same_order = graph.parameters.keys().eq(self.graph().parameters.keys());
        if !same_order || graph != **self.graph() {
            self.advance(graph, changes_code, step);
        }
        Ok(())
    }

    /// Replaces the whole graph, as one step.
    pub fn replace(&mut self, graph: Graph) {
        self.advance(graph, true, Step::Own);
    }

    /// Swaps the graph for one that differs only in where its assets are, with no step.
    pub fn relocate(&mut self, graph: Graph) {
        self.current.graph = Arc::new(graph);
    }

    fn advance(&mut self, graph: Graph, changes_code: bool, step: Step) {
        if step == Step::Own || !self.in_gesture {
            self.past.push_back(self.current.clone());
            let most = (MOST_NODES_KEPT / graph.nodes.len().max(1)).min(MOST_STEPS);
            self.past.drain(..self.past.len().saturating_sub(most));
        }
        self.future.clear();
        self.in_gesture = step == Step::Gesture;
        self.current.graph = Arc::new(graph);
        if changes_code {
            self.last_code_version += 1;
            self.current.code_version = self.last_code_version;
        }
    }

    /// Ends the gesture, so that the next edit is a new step.
    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    /// Takes back the gesture under way, if it has changed anything, and leaves nothing to redo.
    pub fn cancel_gesture(&mut self) {
        if self.in_gesture {
            self.undo();
            self.future.pop();
        }
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Goes back one step, if there is one.
    pub fn undo(&mut self) {
        self.end_gesture();
        if let Some(state) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.current, state));
        }
    }

    /// Goes forward one step, if there is one.
    pub fn redo(&mut self) {
        self.end_gesture();
        if let Some(state) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.current, state));
        }
    }
}
