//! Subgraph Input
//! The inputs of a subgraph. What is typed into one here, or linked to it, is its default.
//! @search group input, arguments
//! @unity Branch On Input Connection -- link the value for an unconnected input to this node
//! @role subgraph_input

fn subgraph_input() {}
