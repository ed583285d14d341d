//! Degrees to Radians
//! An angle in degrees, as the radians that other nodes take.
//! @search deg2rad
//! @unity Degrees To Radians
//! @example x=180,-45 -> 3.141593,-0.7853982

fn radians(x: T) -> T {
    return radians(x);
}
