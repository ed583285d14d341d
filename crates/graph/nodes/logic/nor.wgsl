//! Nor
//! True if neither A nor B is.
//! @search neither
//! @example a=false b=false -> true
//! @example a=false b=true -> false
//! @example a=true b=false -> false
//! @example a=true b=true -> false

fn nor(a: bool, b: bool) -> bool {
    return !(a | b);
}
