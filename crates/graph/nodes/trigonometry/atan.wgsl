//! Arctangent
//! The angle whose tangent is X, from -π/2 to π/2.
//! @search inverse tangent
//! @unity Arctangent
//! @out out bounds=-1.58..1.58
//! @example x=0,1,-3 -> 0,0.7853982,-1.249046

fn atan(x: T) -> T {
    return atan(x);
}
