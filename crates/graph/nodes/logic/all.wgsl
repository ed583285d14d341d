//! All
//! True if no component of X is 0.
//! @search every
//! @unity All
//! @example x=-2 -> true
//! @example x=1,0 -> false
//! @example x=1,-1,0.5 -> true
//! @example x=1,1,1,0 -> false

//! @when T == f32
fn all(x: T) -> bool {
    return x != 0.0;
}

fn all(x: T) -> bool {
    return all(x != T(0.0));
}
