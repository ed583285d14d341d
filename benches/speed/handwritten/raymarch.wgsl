// The drops and the ring are placed once for each pixel, not at each step, and a ray that misses
// is not shaded.

struct Parameters {
    melt: f32,
    speed: f32,
    drops: f32,
    drop_color: vec4f,
    ring_color: vec4f,
    floor_color: vec4f,
    roughness: f32,
    shadow_softness: f32,
}
@group(1) @binding(0) var<uniform> params: Parameters;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) entry: vec3f,
    @location(1) world: vec3f,
    @location(2) ray: vec3f,
    @location(3) @interpolate(flat) ring_axis: vec3f,
    @location(4) @interpolate(flat) instance: u32,
}

const TOUCH = 0.0003;
const JOINT = 0.06;

var<private> centers: array<vec3f, 12>;
var<private> ring_axis: vec3f;

@vertex
fn vs_main(@location(0) position: vec3f, @builtin(instance_index) instance: u32) -> Varyings {
    let world = objects[instance].world_from_object * vec4f(position, 1.0);
    let eye = objects[instance].object_from_world * vec4f(scene.camera_position, 1.0);
    let sway = -0.475 + 0.525 * sin(6.2831853 * fract(0.12 * (scene.time * params.speed + 1.0)));
    let axis = vec3f(sin(1.15) * sin(sway), cos(1.15), -sin(1.15) * cos(sway));
    return Varyings(scene.clip_from_world * world, position, world.xyz, position - eye.xyz, axis, instance);
}

fn center(index: f32, clock: vec3f) -> vec3f {
    return vec3f(0.18, 0.21, 0.18) * sin(index * vec3f(2.4, 1.05, 4.2) + clock);
}

// Inigo Quilez's quadratic smooth minimum.
fn smooth_min(a: f32, b: f32, width: f32) -> f32 {
    let overlap = max(width - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap * (0.25 / width);
}

// Written out, since an array that a loop indexes cannot stay in registers.
fn to_liquid(point: vec3f) -> f32 {
    let count = params.drops;
    let melt = max(params.melt, 1e-9);
    var nearest = length(point) - 0.1;
    if count < 1.0 { return nearest; }
    nearest = smooth_min(nearest, distance(point, centers[0]) - 0.062, melt);
    if count < 2.0 { return nearest; }
    nearest = smooth_min(nearest, distance(point, centers[1]) - 0.062, melt);
    if count < 3.0 { return nearest; }
    nearest = smooth_min(nearest, distance(point, centers[2]) - 0.062, melt);
    if count < 4.0 { return nearest; }
    nearest = smooth_min(nearest, distance(point, centers[3]) - 0.062, melt);
    if count < 5.0 { return nearest; }
    nearest = smooth_min(nearest, distance(point, centers[4]) - 0.062, melt);
    if count < 6.0 { return nearest; }
    nearest = smooth_min(nearest, distance(point, centers[5]) - 0.062, melt);
    if count < 7.0 { return nearest; }
    nearest = smooth_min(nearest, distance(point, centers[6]) - 0.062, melt);
    if count < 8.0 { return nearest; }
    nearest = smooth_min(nearest, distance(point, centers[7]) - 0.062, melt);
    if count < 9.0 { return nearest; }
    nearest = smooth_min(nearest, distance(point, centers[8]) - 0.062, melt);
    if count < 10.0 { return nearest; }
    nearest = smooth_min(nearest, distance(point, centers[9]) - 0.062, melt);
    if count < 11.0 { return nearest; }
    nearest = smooth_min(nearest, distance(point, centers[10]) - 0.062, melt);
    if count < 12.0 { return nearest; }
    nearest = smooth_min(nearest, distance(point, centers[11]) - 0.062, melt);
    return nearest;
}

fn to_ring(point: vec3f) -> f32 {
    let height = dot(point, ring_axis);
    return length(vec2f(sqrt(max(dot(point, point) - height * height, 0.0)) - 0.4, height)) - 0.04;
}

fn to_floor(point: vec3f) -> f32 {
    let beyond = vec2f(length(point.xz) - 0.395, abs(point.y + 0.43) - 0.01);
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - 0.025;
}

fn to_scene(point: vec3f) -> f32 {
    return smooth_min(smooth_min(to_liquid(point), to_ring(point), JOINT), to_floor(point), JOINT);
}

fn sunlight(point: vec3f, toward: vec3f) -> f32 {
    var travelled = 0.02;
    var narrowest = params.shadow_softness;
    for (var left = 40; left > 0 && narrowest >= -params.shadow_softness; left--) {
        let nearest = to_scene(point + toward * travelled);
        narrowest = min(narrowest, nearest / travelled);
        travelled += clamp(nearest, 0.01, 0.04);
    }
    return mix(0.18, 1.0, smoothstep(-1.0, 1.0, narrowest / params.shadow_softness));
}

fn shade(in: Varyings, hit: vec3f) -> vec3f {
    let liquid = to_liquid(hit);
    let ring = to_ring(hit);
    let sculpture = smooth_min(liquid, ring, JOINT);
    let ground = to_floor(hit);
    let shares = saturate(0.5 + vec2f(liquid - ring, sculpture - ground) * (0.5 / JOINT));
    let color = mix(mix(params.drop_color.rgb, params.ring_color.rgb, shares.x), params.floor_color.rgb, shares.y);

    let nudge = vec2f(0.001, 0.0);
    let around = vec3f(to_scene(hit + nudge.xyy), to_scene(hit + nudge.yxy), to_scene(hit + nudge.yyx));
    let normal = normalize(around - smooth_min(sculpture, ground, JOINT));
    let openness = 10.0 * to_scene(hit + 0.08 * normal) + 0.2;
    let sun = objects[in.instance].object_from_world * vec4f(host_lighting.light_direction, 0.0);
    return host_shade(
        in.world,
        normalize((objects[in.instance].world_from_object * vec4f(normal, 0.0)).xyz),
        normalize(scene.camera_position - in.world),
        color * sunlight(hit, sun.xyz), shares.x * (1.0 - shares.y), params.roughness, vec3f(0.0), openness,
    );
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    let clock = scene.time * params.speed * vec3f(1.3, 1.0, 1.7);
    centers = array(
        center(0.0, clock), center(1.0, clock), center(2.0, clock), center(3.0, clock),
        center(4.0, clock), center(5.0, clock), center(6.0, clock), center(7.0, clock),
        center(8.0, clock), center(9.0, clock), center(10.0, clock), center(11.0, clock),
    );
    ring_axis = in.ring_axis;

    let direction = normalize(in.ray);
    let exits = (select(vec3f(-0.5), vec3f(0.5), direction >= vec3f(0.0)) - in.entry) / direction;
    let far = min(min(exits.x, exits.y), exits.z);
    var travelled = 0.0;
    var gap = 1.0;
    var closest = 0.0;
    for (var left = 128; left > 0 && gap >= TOUCH && travelled <= far; left--) {
        let nearest = to_scene(in.entry + direction * travelled);
        closest = select(closest, travelled, nearest < gap);
        gap = min(gap, nearest);
        travelled += nearest;
    }
    let pixel = (length(in.ray) + closest) / host_view.screen_size.y;
    let coverage = saturate((gap - pixel) / (TOUCH - pixel));
    var color = vec3f(0.0);
    if coverage > 0.0 {
        color = shade(in, in.entry + direction * closest);
    }
    return vec4f(color, coverage);
}
