//! Is NaN
//! True if X is not a number. WGSL lets a GPU assume that there are none, so use it to find a fault
//! rather than to build on.
//! @search isnan, not a number, invalid
//! @unity Is NaN
//! @example x=3e38 -> false
//! @example x=@multiply(a=1e30;b=1e30) -> false
//! @example x=@sin(x=@multiply(a=1e30;b=1e30)) -> true

// A compiler may take x != x to be false, so this reads the bits.
fn is_nan(x: f32) -> bool {
    let size = bitcast<u32>(x) & 0x7fffffffu;
    return size > 0x7f800000u;
}
