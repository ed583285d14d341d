//! Replace Color
//! Swaps one colour, and those near it, for another.
//! @search replace colour, recolour, team color, palette swap
//! @unity Replace Color -- From is key, To is color, and Fuzziness is softness
//! @in x default=0.8,0.3,0.1 color
//! @in key default=0.8,0.3,0.1 color -- The colour to replace.
//! @in color default=0.1,0.3,0.8 color -- What takes its place.
//! @in range default=0.1 range=0..1 -- How far from the key a colour is wholly replaced.
//! @in softness default=0.1 range=0..1 -- How much farther it takes to fade out.
//! @example x=0.3,0.4,0 key=0,0,0 color=1,1,1 range=0.4 softness=0.4 -> 0.825,0.85,0.75
//! @example range=0 softness=0 -> 0.1,0.3,0.8

fn replace_color(x: vec3f, key: vec3f, color: vec3f, range: f32, softness: f32) -> vec3f {
    return mix(x, color, color_match(x, key, range, softness));
}
