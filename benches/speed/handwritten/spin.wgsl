// Rodrigues's formula, with the axis's length folded into its two factors.

struct Parameters { axis: vec3f, speed: f32 }
@group(1) @binding(0) var<uniform> params: Parameters;

@vertex
fn vs_main(@location(0) position: vec3f, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
    let shrink = inverseSqrt(max(dot(params.axis, params.axis), 1e-30));
    let angle = params.speed * scene.time;
    let sideways = cross(params.axis, position);
    let inward = cross(params.axis, sideways);
    let turned = position + sideways * (sin(angle) * shrink) + inward * ((1.0 - cos(angle)) * shrink * shrink);
    return scene.clip_from_world * (objects[instance].world_from_object * vec4f(turned, 1.0));
}

@fragment
fn fs_main() -> @location(0) vec4f {
    return vec4f(1.0);
}
