//! One Minus
//! 1 minus X, which inverts a mask or a colour.
//! @search invert, complement
//! @unity One Minus
//! @example x=0.25,1 -> 0.75,0

fn one_minus(x: T) -> T {
    return 1.0 - x;
}
