//! Tiling and Offset
//! Scales UVs, then shifts them.
//! @search repeat, scroll, pan, panner, mapping, place2d, tiledimage
//! @unity Tiling And Offset -- V runs down, so the offset's Y is 1 - Tiling.y - Offset.y
//! @in uv default=mesh.uv0
//! @in tiling default=1,1
//! @example uv=0.5,0.25 tiling=2,4 offset=0.1,-1 -> 1.1,0
//! @example -> 0.3,0.1

//! @when tiling == 1 and offset == 0
fn tiling_offset(uv: vec2f, tiling: vec2f, offset: vec2f) -> vec2f {
    return uv;
}

fn tiling_offset(uv: vec2f, tiling: vec2f, offset: vec2f) -> vec2f {
    return uv * tiling + offset;
}
