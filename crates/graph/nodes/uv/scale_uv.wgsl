//! Scale UV
//! Makes an image larger or smaller about a centre.
//! @search zoom, scale uvs by center, resize, magnify
//! @in uv default=mesh.uv0
//! @in size default=1,1 -- 2 shows the image twice as large. With 0, that axis reads the centre.
//! @in center default=0.5,0.5
//! @example size=2,-0.5 -> 0.4,1.3
//! @example size=0,1 -> 0.5,0.1

//! @when size != 0
fn scale_uv(uv: vec2f, size: vec2f, center: vec2f) -> vec2f {
    return (uv - center) / size + center;
}

fn scale_uv(uv: vec2f, size: vec2f, center: vec2f) -> vec2f {
    let is_flat = size == vec2f(0.0);
    return select((uv - center) / select(size, vec2f(1.0), is_flat) + center, center, is_flat);
}
