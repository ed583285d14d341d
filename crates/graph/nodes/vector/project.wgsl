//! Project
//! The part of X that lies along a direction. Onto a zero vector it is zero.
//! @search projection, parallel component
//! @unity Projection
//! @in onto default=0,1,0 -- Its length does not matter.
//! @example x=3 onto=-2 -> 3
//! @example x=3,1 onto=1,2 -> 1,2
//! @example x=1,2,3 onto=2,-1,2 -> 1.333333,-0.6666667,1.333333
//! @example x=1,2,3,4 onto=2,0,-1,1 -> 1,0,-0.5,0.5
//! @example x=1,2,3 onto=0,0,0 -> 0,0,0
//! @example x=3 onto=0 -> 0

//! @when T == f32
fn project(x: T, onto: T) -> T {
    return select(x, 0.0, onto == 0.0);
}

fn project(x: T, onto: T) -> T {
    return part_along(x, onto);
}
