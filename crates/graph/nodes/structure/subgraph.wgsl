//! Subgraph
//! Calls a subgraph, whose inputs and outputs it has. It becomes a WGSL function.
//! @search group, function, macro
//! @unity Sub-graph
//! @role subgraph
//! @setting name

fn subgraph() {}
