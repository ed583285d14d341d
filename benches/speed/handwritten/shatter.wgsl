// The axis is always the diagonal or its opposite, so the turn is a blend of three swizzles.

struct Parameters { scale_factor: f32, position_factor: f32, rotation_factor: f32 }
@group(1) @binding(0) var<uniform> params: Parameters;

struct Varyings { @builtin(position) clip: vec4f, @location(0) color: vec3f }

fn hash(seed: vec2f) -> f32 {
    return fract(sin(dot(seed, vec2f(12.9898, 78.233))) * 43758.5453);
}

@vertex
fn vs_main(
    @location(0) position: vec3f,
    @location(7) center: vec3f,
    @location(8) normal: vec3f,
    @location(9) triangle: f32,
    @builtin(instance_index) instance: u32,
) -> Varyings {
    let random = 2.0 * hash(center.xy) - 0.5;
    let angle = (triangle + scene.time) * params.rotation_factor * -sign(random);
    let arm = (position - center) * (1.0 - params.scale_factor);
    let along = vec3f((arm.x + arm.y + arm.z) * (1.0 / 3.0));
    let turned = mix(along, arm, cos(angle)) + (arm.zxy - arm.yzx) * (0.57735027 * sin(angle));
    let moved = center + turned + normal * (params.position_factor * abs(random));
    return Varyings(
        scene.clip_from_world * (objects[instance].world_from_object * vec4f(moved, 1.0)),
        vec3f(hash(position.xy), hash(position.xz), hash(position.yz)),
    );
}

@fragment
fn fs_main(@location(0) color: vec3f) -> @location(0) vec4f {
    return vec4f(color, 1.0);
}
