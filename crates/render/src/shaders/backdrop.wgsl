// The backdrop, in units of its own. It follows the host's bindings and functions.

// A box with round edges, turned about Y.
struct Block {
    center: vec3f,
    rounding: f32,
    half_size: vec3f,
    turn: f32,
}

@group(1) @binding(0) var<uniform> blocks: array<Block, 3>;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) place: vec3f,
    @location(1) world_position: vec3f,
    @location(2) normal: vec3f,
    // Its alpha is 1 for the ground and 0 for a block.
    @location(3) color: vec4f,
}

@vertex
fn vs_main(@location(0) place: vec3f, @location(1) normal: vec3f, @location(2) color: vec4f) -> Varyings {
    let position = objects[0].world_from_object * vec4f(place, 1.0);
    return Varyings(scene.clip_from_world * position, place, position.xyz, normal, color);
}

fn distance_to(block: Block, place: vec3f) -> f32 {
    let offset = place - block.center;
    let level = cos(block.turn) * offset.xz + sin(block.turn) * vec2f(-offset.z, offset.x);
    let beyond = abs(vec3f(level.x, offset.y, level.y)) - block.half_size + block.rounding;
    return length(max(beyond, vec3f(0.0))) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0) - block.rounding;
}

// How much of the sun and of the environment a block lets through to a point of the ground.
fn let_through(block: Block, place: vec3f) -> vec2f {
    let sun = host_lighting.light_direction;
    // Close in on where the ray to the sun passes nearest, from a guess that suits a tall block.
    let weighted = sun / (block.half_size * block.half_size);
    var along = max(dot(block.center - place, weighted) / dot(sun, weighted), 0.0);
    var gap = distance_to(block, place + sun * along);
    var stride = 0.5 * block.half_size.y;
    for (var step = 0; step < 4; step++) {
        let sides = max(along + vec2f(-stride, stride), vec2f(0.0));
        let gaps = vec2f(distance_to(block, place + sun * sides.x), distance_to(block, place + sun * sides.y));
        let nearer = min(gaps.x, gaps.y);
        along = select(along, select(sides.x, sides.y, gaps.y < gaps.x), nearer < gap);
        gap = min(gap, nearer);
        stride *= 0.5;
    }
    let near = 1.0 + 3.5 * max(distance_to(block, place), 0.0);
    return vec2f(smoothstep(-1.0, 1.0, gap / (0.02 + 0.1 * along)), 1.0 - 0.85 / (near * near));
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    // Tiles show how a material bends or blurs what is behind it.
    let wave = abs(fract(in.place.xz * 1.5 + 0.25) - 0.5) - 0.25;
    let sides = clamp(wave / max(fwidth(in.place.xz) * 0.75, vec2f(1e-6)), vec2f(-1.0), vec2f(1.0));
    let color = in.color.rgb * (1.0 + 0.14 * sides.x * sides.y * in.color.a);
    let fade = smoothstep(1.5, 4.0, length(in.place.xz));
    let alpha = (1.0 - fade) * (1.0 - fade);
    if alpha < 0.0005 {
        discard;
    }

    let normal = normalize(in.normal);
    // The ground hides some of the environment from a block's underside.
    var shares = vec2f(1.0, saturate(0.9 + 0.5 * normal.y));
    if in.color.a > 0.5 {
        for (var at = 0; at < 3; at++) {
            shares *= let_through(blocks[at], in.place);
        }
    }
    let view = normalize(scene.camera_position - in.world_position);
    let reflected = host_reflected(normal, view, color, 0.0, mix(0.45, 0.85, in.color.a));
    let fog = host_fog(in.world_position);
    return vec4f(mix(host_tone_map(reflected * shares), fog.rgb, fog.a), alpha);
}
