//! Is Infinite
//! True if X is plus or minus infinity. WGSL lets a GPU assume that it never is, so use it to find a
//! fault rather than to build on.
//! @search isinf, infinity, overflow
//! @unity Is Infinite
//! @example x=3e38 -> false
//! @example x=@multiply(a=1e30;b=1e30) -> true
//! @example x=@multiply(a=-1e30;b=1e30) -> true
//! @example x=@sin(x=@multiply(a=1e30;b=1e30)) -> false

fn is_infinite(x: f32) -> bool {
    let size = bitcast<u32>(x) & 0x7fffffffu;
    return size == 0x7f800000u;
}
