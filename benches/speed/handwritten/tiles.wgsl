// The turn and the pulse are one complex factor, which the vertices work out.

struct Parameters { color: vec4f, size: f32, anchor: vec4f, tile_count: f32 }
@group(1) @binding(0) var<uniform> params: Parameters;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) grid: vec2f,
    @location(1) @interpolate(flat) factor: vec2f,
}

@vertex
fn vs_main(@location(0) position: vec3f, @builtin(instance_index) instance: u32) -> Varyings {
    let turn = vec2f(cos(scene.time), sin(scene.time));
    return Varyings(
        scene.clip_from_world * (objects[instance].world_from_object * vec4f(position, 1.0)),
        position.xy * params.tile_count,
        turn * ((turn.y + 1.0) / 3.0 + 0.5),
    );
}

@fragment
fn fs_main(@location(0) grid: vec2f, @location(1) @interpolate(flat) factor: vec2f) -> @location(0) vec4f {
    let arm = fract(grid) - params.anchor.zw;
    let away = abs(arm * factor.x + vec2f(-arm.y, arm.x) * factor.y + params.anchor.xy);
    return vec4f(select(vec3f(0.0), params.color.rgb, max(away.x, away.y) < 0.5 * params.size), 1.0);
}
