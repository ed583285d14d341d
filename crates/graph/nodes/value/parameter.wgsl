//! Parameter
//! A value that the program drawing the material can change.
//! @search property, uniform
//! @role parameter
//! @setting name

fn parameter() -> T {}
