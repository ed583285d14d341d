//! Kaleidoscope
//! Repeats one wedge of an image around a centre, mirroring every other copy.
//! @search radial symmetry, mandala, snowflake, polar repeat
//! @in uv default=mesh.uv0
//! @in center default=0.5,0.5
//! @in count default=6 range=1..16 whole -- How many mirrored pairs go round.
//! @in angle angle -- Where the wedge is taken from, clockwise from straight up.
//! @example uv=0.2,0.9 count=4 -> 0.8,0.1
//! @example uv=0.2,0.9 count=4 angle=1.5707964 -> 0.9,0.8
//! @example uv=0.2,0.9 count=0 -> 0.8,0.9
//! @example uv=0.5,0.5 -> 0.5,0.5

fn kaleidoscope(uv: vec2f, center: vec2f, count: f32, angle: f32) -> vec2f {
    let away = uv - center;
    let pair = 6.2831853 / max(round(count), 1.0);
    let around = safe_atan2(away.x, -away.y);
    let folded = abs(around - pair * round(around / pair)) + angle;
    return center + length(away) * vec2f(sin(folded), -cos(folded));
}
