//! UV
//! The mesh's texture coordinates. (0, 0) is an image's top left.
//! @search texcoord, texture coordinate
//! @unity UV -- V runs down, and a set has two components
//! @setting set uv0 | uv1 | uv2 | uv3
//! @example -> 0.3,0.1
//! @example set=uv1 -> 0,0

//! @when set == uv0
fn uv() -> vec2f {
    return mesh.uv0;
}

//! @when set == uv1
fn uv() -> vec2f {
    return mesh.uv1;
}

//! @when set == uv2
fn uv() -> vec2f {
    return mesh.uv2;
}

fn uv() -> vec2f {
    return mesh.uv3;
}
