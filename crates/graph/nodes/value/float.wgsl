//! Float
//! A number.
//! @search constant, scalar, number
//! @unity Float
//! @unity Slider -- For a slider with limits, make it a parameter with a range.
//! @role constant
//! @example value=2.5 -> 2.5

fn float(value: f32) -> f32 {
    return value;
}
