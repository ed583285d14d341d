//! Parameter
//! A value that the program drawing the material can change.
//! @search property, uniform
//! @unity Property
//! @unity Texture 2D Asset -- a `texture` parameter
//! @unity Texture 2D Array Asset -- a `texture_array` parameter
//! @unity Texture 3D Asset -- a `texture_3d` parameter
//! @unity Cubemap Asset -- a `texture_cube` parameter
//! @role parameter
//! @setting name

fn parameter() -> T {}
