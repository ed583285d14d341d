//! Subgraph Output
//! The results of a subgraph.
//! @search group output, return
//! @unity Sub Graph Output
//! @role subgraph_output

fn subgraph_output() {}
