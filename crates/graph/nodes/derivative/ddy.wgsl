//! DDY
//! How much X changes from this pixel to the one below it.
//! @search dpdy, dfdy, derivative
//! @unity DDY -- Ours always looks down the screen.
//! @stage pixel
//! @example x=@uv -> 0,0.2
//! @example x=@dot(a=@uv;b=1,-2) -> -0.4
//! @example x=5,6,7 -> 0,0,0

fn ddy(x: T) -> T {
    return dpdy(x);
}
