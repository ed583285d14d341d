//! Any
//! True if some component of X is not 0.
//! @search some, nonzero
//! @unity Any
//! @example x=0 -> false
//! @example x=0,-1 -> true
//! @example x=0,0,0 -> false
//! @example x=0,0,0,0.5 -> true

//! @when T == f32
fn any(x: T) -> bool {
    return x != 0.0;
}

fn any(x: T) -> bool {
    return any(x != T(0.0));
}
