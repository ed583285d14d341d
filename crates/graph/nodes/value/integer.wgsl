//! Integer
//! A number whose field moves in whole steps.
//! @search constant, int, whole number
//! @unity Integer
//! @role constant
//! @in value whole
//! @example value=-3 -> -3

fn integer(value: f32) -> f32 {
    return value;
}
