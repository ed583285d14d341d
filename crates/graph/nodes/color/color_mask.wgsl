//! Color Mask
//! 1 where a colour is near the key, and 0 elsewhere.
//! @search colour mask, chroma key, select by color, id mask
//! @unity Color Mask -- Fuzziness is softness
//! @in x default=0.8,0.3,0.1 color
//! @in key default=0.8,0.3,0.1 color
//! @in range default=0.1 range=0..1 -- How far from the key a colour still gives 1.
//! @in softness default=0.1 range=0..1 -- How much farther it takes to reach 0.
//! @out out bounds=0..1
//! @example x=0.3,0.4,0 key=0,0,0 range=0.4 softness=0.4 -> 0.75
//! @example range=0 softness=0 -> 1
//! @example x=0.8,0.3,0.11 range=0 softness=0 -> 0

fn color_mask(x: vec3f, key: vec3f, range: f32, softness: f32) -> f32 {
    return color_match(x, key, range, softness);
}
