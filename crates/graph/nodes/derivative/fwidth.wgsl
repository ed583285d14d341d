//! Pixel Width
//! How much X changes across one pixel: the sizes of DDX and DDY, added.
//! @search ddxy, filter width, derivative
//! @unity DDXY
//! @stage pixel
//! @out out bounds=0..inf
//! @example x=@uv -> 0.2,0.2
//! @example x=@dot(a=@uv;b=1,-2) -> 0.6
//! @example x=5 -> 0

fn fwidth(x: T) -> T {
    return fwidth(x);
}
