//! Swizzle
//! Picks and reorders components by a mask such as xz or bgr.
//! @search shuffle, reorder, mask
//! @unity Swizzle
//! @role swizzle
//! @setting mask xy
//! @in x any_width
//! @example x=1,2,3,4 mask=wzx -> 4,3,1
//! @example x=1,2 mask=gba -> 2,0,1
//! @example x=5 mask=yy -> 5,5
//! @example x=1,2,3 mask=z -> 3
//! @example x=1,2,3 mask=zyxx -> 3,2,1,1

fn swizzle(x: vec4f) -> T {}
