//! Twirl
//! Winds UVs into a spiral, turning them more the farther they are from a centre.
//! @search swirl, vortex, spiral, whirlpool, twist
//! @unity Twirl -- the offset's Y points down
//! @in uv default=mesh.uv0
//! @in center default=0.5,0.5
//! @in strength default=10 range=-20..20 -- Radians for each unit of distance.
//! @example uv=1,0.5 strength=3.1415927 -> 0.5,0
//! @example uv=0.2,0.9 strength=2 offset=0.1,0.2 -> 0.7744977,1.168562

fn twirl(uv: vec2f, center: vec2f, strength: f32, offset: vec2f) -> vec2f {
    let away = uv - center;
    return center + turn_back(away, strength * length(away)) + offset;
}
