//! Reject
//! X without the part that lies along a normal, so flattened onto that normal's plane. A zero normal
//! leaves it as it is.
//! @search rejection, project on plane, slide, flatten
//! @unity Rejection
//! @in normal default=0,1,0 -- Its length does not matter.
//! @example x=3 normal=-2 -> 0
//! @example x=3,1 normal=1,2 -> 2,-1
//! @example x=1,2,3 normal=2,-1,2 -> -0.3333333,2.666667,1.666667
//! @example x=1,2,3,4 normal=2,0,-1,1 -> 0,2,3.5,3.5
//! @example x=1,2,3 normal=0,0,0 -> 1,2,3
//! @example x=3 normal=0 -> 3

//! @when T == f32
fn reject(x: T, normal: T) -> T {
    return select(0.0, x, normal == 0.0);
}

fn reject(x: T, normal: T) -> T {
    return x - part_along(x, normal);
}
