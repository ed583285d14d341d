//! Triangle Wave
//! Rises steadily from -1 at each whole X to 1 halfway to the next, and falls again.
//! @search zigzag
//! @unity Triangle Wave
//! @in x default=host.time -- One cycle for each 1.
//! @example x=0,0.5,0.875,-1.4 -> -1,1,-0.5,0.6

fn triangle_wave(x: T) -> T {
    return triangle_at(x);
}
