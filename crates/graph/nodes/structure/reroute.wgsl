//! Reroute
//! A point that a wire passes through. Give it a name, and the wires that leave it are drawn as
//! tags with that name.
//! @search redirect, named link, portal, knot
//! @unity Redirect
//! @unity Preview -- every node has a thumbnail
//! @role reroute
//! @example x=1,2,3 -> 1,2,3
//! @example x=true -> true

fn reroute(x: T) -> T {}
