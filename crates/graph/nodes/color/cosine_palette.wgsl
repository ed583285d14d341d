//! Cosine Palette
//! A smooth, repeating run of colours, from one cosine wave for each channel.
//! @search rainbow, procedural palette, iridescent, color cycle
//! @in x default=mesh.uv0
//! @in middle default=0.5,0.5,0.5 color -- The average colour.
//! @in swing default=0.5,0.5,0.5 -- How far each channel goes from the middle.
//! @in cycles default=1,1,1 -- Waves for each unit of X.
//! @in phase default=0,0.1,0.2 -- In turns.
//! @example x=0.25 middle=0.5,0.4,0.3 swing=0.5,0.2,0.1 cycles=1,2,0 phase=0,0,0.1666667 -> 0.5,0.2,0.35

// The idea is Inigo Quilez's.
fn cosine_palette(x: f32, middle: vec3f, swing: vec3f, cycles: vec3f, phase: vec3f) -> vec3f {
    return middle + swing * cos((x * cycles + phase) * 6.2831853);
}
