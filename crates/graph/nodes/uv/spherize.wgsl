//! Spherize
//! Bulges an image as a fisheye lens does, by squeezing what is far from a centre.
//! @search fisheye, barrel, bulge, lens distortion, pincushion
//! @unity Spherize -- the offset's Y points down
//! @in uv default=mesh.uv0
//! @in center default=0.5,0.5
//! @in strength default=10,10
//! @example uv=0.2,0.9 strength=10,4 offset=0.1,0.2 -> 0.1125,1.2

fn spherize(uv: vec2f, center: vec2f, strength: vec2f, offset: vec2f) -> vec2f {
    let away = uv - center;
    let squared = dot(away, away);
    return uv + away * (squared * squared) * strength + offset;
}
