//! Radians to Degrees
//! An angle in radians, as degrees.
//! @search rad2deg
//! @unity Radians To Degrees
//! @example x=1,-0.5 -> 57.29578,-28.64789

fn degrees(x: T) -> T {
    return degrees(x);
}
