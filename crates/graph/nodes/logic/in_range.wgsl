//! In Range
//! True if every component of X is between Low and High, or at one of them.
//! @search between, within, inside bounds
//! @in x default=0.5
//! @in high default=1
//! @example x=1 -> true
//! @example x=-0.1 -> false
//! @example x=0.5,1.1 -> false
//! @example x=0,2,3 low=0,1,2 high=1,2,4 -> true
//! @example x=0.5,0.5,0.5,-1 -> false

//! @when T == f32
fn in_range(x: T, low: T, high: T) -> bool {
    return (x >= low) & (high >= x);
}

fn in_range(x: T, low: T, high: T) -> bool {
    return all((x >= low) & (high >= x));
}
