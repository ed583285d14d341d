//! Float
//! A number.
//! @search constant, scalar, number
//! @role constant
//! @example value=2.5 -> 2.5

fn float(value: f32) -> f32 {
    return value;
}
