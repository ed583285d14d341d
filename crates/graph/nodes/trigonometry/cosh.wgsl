//! Hyperbolic Cosine
//! The average of e to the X and e to the minus X: the curve of a hanging chain.
//! @search catenary
//! @unity Hyperbolic Cosine -- Some releases of Unity compute the hyperbolic sine here.
//! @out out bounds=0.99..inf
//! @example x=0,1,-2 -> 1,1.543081,3.762196

fn cosh(x: T) -> T {
    return cosh(x);
}
