//! Not
//! True if X is false.
//! @unity Not
//! @example x=false -> true
//! @example x=2 -> false

fn not(x: bool) -> bool {
    return !x;
}
