//! DDY
//! How much X changes from this pixel to the one below it.
//! @search dpdy, dfdy, derivative
//! @stage pixel
//! @example x=@uv -> 0,0.2

fn ddy(x: T) -> T {
    return dpdy(x);
}
