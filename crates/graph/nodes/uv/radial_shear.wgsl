//! Radial Shear
//! Slides UVs sideways around a centre, more the farther out they are, like a breaking wave.
//! @search warp, swirl, distort
//! @unity Radial Shear -- the offset's Y points down
//! @in uv default=mesh.uv0
//! @in center default=0.5,0.5
//! @in strength default=10,10
//! @example uv=0.2,0.9 strength=10,4 offset=0.1,0.2 -> -0.7,0.8

fn radial_shear(uv: vec2f, center: vec2f, strength: vec2f, offset: vec2f) -> vec2f {
    let away = uv - center;
    return uv + vec2f(-away.y, away.x) * dot(away, away) * strength + offset;
}
