//! Nand
//! True unless both A and B are.
//! @search not both
//! @unity Nand
//! @example a=false b=false -> true
//! @example a=false b=true -> true
//! @example a=true b=false -> true
//! @example a=true b=true -> false

fn nand(a: bool, b: bool) -> bool {
    return !(a & b);
}
