//! Value Noise
//! Smooth random blobs from 0 to 1, the same on every GPU.
//! @search noise, simple noise, clouds
//! @in uv default=mesh.uv0
//! @in scale default=8,8 -- Cells across one unit of UV.
//! @in repeat default=false -- Whether it repeats every unit of UV. The scale must then be whole.
//! @out out bounds=-0.001..1.001
//! @example uv=0.3,0.6 scale=4,4 -> 0.32462
//! @example uv=-0.1,1.9 scale=4,4 repeat=true -> 0.15623

fn value_noise(uv: vec2f, scale: vec2f, repeat: bool) -> f32 {
    let period = select(vec2f(0.0), scale, repeat);
    let cell = floor(uv * scale);
    let weight = smoothstep(vec2f(0.0), vec2f(1.0), uv * scale - cell);
    let top = vec2f(cell_random(cell, period).x, cell_random(cell + vec2f(1.0, 0.0), period).x);
    let bottom = vec2f(cell_random(cell + vec2f(0.0, 1.0), period).x, cell_random(cell + 1.0, period).x);
    let sides = mix(top, bottom, weight.y);
    return mix(sides.x, sides.y, weight.x);
}
