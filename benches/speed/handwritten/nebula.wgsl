// The noise is read only where there is gas, its octaves are written out, and its corners share
// their keys. A star is looked for in eight cells, not 27. The hash is the library's, or the
// picture would be another.

struct Parameters {
    core_color: vec4f,
    inner_color: vec4f,
    outer_color: vec4f,
    winding: f32,
    dust: f32,
    brightness: f32,
    speed: f32,
    refraction: f32,
}
@group(1) @binding(0) var<uniform> params: Parameters;

// The first three are in the galaxy's own frame.
struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) entry: vec3f,
    @location(1) ray: vec3f,
    @location(2) normal: vec3f,
    @location(3) world: vec3f,
    @location(4) world_normal: vec3f,
}

const KEY_STEPS = vec3u(0xd1b54a33u, 0xabc98389u, 0x8cb92ba7u);
const SEED_STEP = 0x9e3779b9u;

fn turn(point: vec2f, angle: f32) -> vec2f {
    return point * cos(angle) + vec2f(-point.y, point.x) * sin(angle);
}

fn into_galaxy(vector: vec3f) -> vec3f {
    let xy = turn(vector.xy, -0.4);
    let yz = turn(vec2f(xy.y, vector.z), -0.5);
    let zx = turn(vec2f(yz.y, xy.x), scene.time * params.speed);
    return vec3f(zx.y, yz.x, zx.x);
}

@vertex
fn vs_main(@location(0) position: vec3f, @location(1) normal: vec3f, @builtin(instance_index) instance: u32) -> Varyings {
    let object = objects[instance];
    let world = object.world_from_object * vec4f(position, 1.0);
    let eye = object.object_from_world * vec4f(scene.camera_position, 1.0);
    return Varyings(
        scene.clip_from_world * world,
        into_galaxy(position), into_galaxy(position - eye.xyz), into_galaxy(normal),
        world.xyz, (vec4f(normal, 0.0) * object.object_from_world).xyz,
    );
}

fn cell_key(cell: vec3f, seed: u32) -> u32 {
    return dot(bitcast<vec3u>(vec3i(cell)), KEY_STEPS) + (seed + 1u) * SEED_STEP;
}

// A vector within -512..512, by Wellons's lowbias32.
fn scatter(key: u32) -> vec3f {
    var bits = (key ^ (key >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    bits ^= bits >> 16u;
    return vec3f((vec3u(bits) >> vec3u(22u, 12u, 2u)) & vec3u(1023u)) - 511.5;
}

fn slope(key: u32, offset: vec3f) -> f32 {
    let gradient = scatter(key);
    return dot(gradient, offset) * inverseSqrt(dot(gradient, gradient));
}

fn edge(key: u32, offset: vec3f, fade: f32) -> f32 {
    return mix(slope(key, offset), slope(key + KEY_STEPS.x, offset - vec3f(1.0, 0.0, 0.0)), fade);
}

fn face(key: u32, offset: vec3f, fade: vec3f) -> f32 {
    return mix(edge(key, offset, fade.x), edge(key + KEY_STEPS.y, offset - vec3f(0.0, 1.0, 0.0), fade.x), fade.y);
}

fn noise(point: vec3f, seed: u32) -> f32 {
    let cell = floor(point);
    let t = point - cell;
    let fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    let key = cell_key(cell, seed);
    return smoothstep(-0.62, 0.62, mix(face(key, t, fade), face(key + KEY_STEPS.z, t - vec3f(0.0, 0.0, 1.0), fade), fade.z));
}

fn clouds(point: vec3f) -> f32 {
    const WEIGHTS = vec3f(1.0, 0.8, 0.64) / 2.44;
    let octaves = vec3f(noise(point * 24.0, 0u), noise((point + 0.381966) * 48.0, 7919u), noise((point + 0.763932) * 96.0, 15838u));
    let swing = 2.0 * dot(octaves, WEIGHTS) - 1.0;
    return 0.5 + 0.5 * swing * inverseSqrt(mix(swing * swing, 1.0, dot(WEIGHTS, WEIGHTS)));
}

// The light given off, and the dust.
fn gas(point: vec3f) -> vec4f {
    let level = dot(point.xz, point.xz);
    let height = point.y * point.y;
    let radius = sqrt(level + 3.24 * height);
    var found = vec4f(params.core_color.rgb * exp2(4.0 - radius * (1.0 / 0.017)), 0.0);
    let disc = exp2(height * (-4.0 / (0.045 * 0.045))) * (1.0 - smoothstep(0.22, 0.46, radius));
    // Fainter gas adds less than a step of an 8-bit picture.
    if disc > 1e-4 {
        let square = max(level + height, 1e-20);
        let twist = 0.5 * log(square) * params.winding;
        let wound = turn(point.zx, twist).y;
        let arms = wound * wound / square;
        let dragged = turn(point.zx, 0.45 * twist);
        let clumped = 0.42 * arms * arms * arms + clouds(vec3f(dragged.y, point.y, dragged.x));
        let tint = mix(params.inner_color.rgb, params.outer_color.rgb, smoothstep(0.06, 0.3, radius));
        found += disc * vec4f(tint * smoothstep(0.5, 1.15, clumped), 1.0 - smoothstep(0.35, 0.62, clumped));
    }
    return found;
}

fn nearest_of_two(key: u32, offset: vec3f) -> f32 {
    let left = scatter(key) / 1024.0 - offset;
    let right = scatter(key + KEY_STEPS.x) / 1024.0 - offset + vec3f(1.0, 0.0, 0.0);
    return min(dot(left, left), dot(right, right));
}

fn nearest_of_four(key: u32, offset: vec3f) -> f32 {
    return min(nearest_of_two(key, offset), nearest_of_two(key + KEY_STEPS.y, offset - vec3f(0.0, 1.0, 0.0)));
}

fn stars(point: vec3f, size: f32) -> f32 {
    let cell = floor(point - 0.5);
    let offset = point - 0.5 - cell;
    let key = cell_key(cell, 0u);
    let nearest = min(nearest_of_four(key, offset), nearest_of_four(key + KEY_STEPS.z, offset - vec3f(0.0, 0.0, 1.0)));
    return 1.0 - smoothstep(0.0, size, sqrt(nearest));
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    let direction = refract(normalize(in.ray), normalize(in.normal), 1.0 / params.refraction);
    let pace = 1.0 / direction;
    let middle = -in.entry * pace;
    let reach = abs(vec3f(0.47, 0.09, 0.47) * pace);
    let enter = middle - reach;
    let leave = middle + reach;
    let near = max(max(enter.x, enter.y), max(enter.z, 0.0));
    let stride = (min(min(leave.x, leave.y), leave.z) - near) / 32.0;

    var light = vec3f(0.0);
    var clarity = 1.0;
    if stride > 0.0 {
        for (var step = 0.0; step < 32.0; step += 1.0) {
            let found = gas(in.entry + direction * (near + step * stride));
            light += found.rgb * clarity;
            clarity *= exp2(-found.a * stride * params.dust);
        }
        light *= stride * params.brightness;
    }

    var starlight = stars(reflect(in.entry, direction) * 30.0, 0.13);
    let midplane = in.entry + direction * max(middle.y, 0.0);
    let in_disc = saturate(3.0 - length(midplane) / 0.15);
    if in_disc > 0.0 {
        starlight += in_disc * stars(midplane * 38.0, 0.17);
    }
    let normal = normalize(in.world_normal);
    let view = normalize(scene.camera_position - in.world);
    let grazing = saturate(1.0 - dot(normal, view));
    let rim = mix(0.008, 1.0, (grazing * grazing) * (grazing * grazing));
    light += clarity * (starlight * vec3f(1.5, 1.7, 2.1) + rim * params.outer_color.rgb);
    return vec4f(host_shade(in.world, normal, view, vec3f(0.0), 0.0, 0.06, light, 1.0), 1.0);
}
