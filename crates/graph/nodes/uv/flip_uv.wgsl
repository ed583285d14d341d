//! Flip UV
//! Turns an image upside down, or left to right. Flipping V converts UVs from tools where it runs
//! upward.
//! @search flip v, invert v, flip y, opengl uv
//! @setting axis v | u | both
//! @in uv default=mesh.uv0
//! @example -> 0.3,0.9
//! @example axis=u -> 0.7,0.1
//! @example axis=both -> 0.7,0.9

//! @when axis == v
fn flip_uv(uv: vec2f) -> vec2f {
    return vec2f(uv.x, 1.0 - uv.y);
}

//! @when axis == u
fn flip_uv(uv: vec2f) -> vec2f {
    return vec2f(1.0 - uv.x, uv.y);
}

fn flip_uv(uv: vec2f) -> vec2f {
    return 1.0 - uv;
}
