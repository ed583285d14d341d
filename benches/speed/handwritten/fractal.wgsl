// The loop works on squared lengths and takes no root. The palette's stops are converted beforehand,
// and the vertices work out the constant.

struct Parameters {
    seed: vec2f,
    wander: f32,
    speed: f32,
    zoom: f32,
    passes: f32,
    trap_size: f32,
    trap_color: vec4f,
}
@group(1) @binding(0) var<uniform> params: Parameters;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) start: vec2f,
    @location(1) @interpolate(flat) c: vec2f,
}

@vertex
fn vs_main(@location(0) position: vec3f, @location(3) uv: vec2f, @builtin(instance_index) instance: u32) -> Varyings {
    let angle = scene.time * params.speed;
    return Varyings(
        scene.clip_from_world * (objects[instance].world_from_object * vec4f(position, 1.0)),
        mat2x2f(cos(0.7), sin(0.7), -sin(0.7), cos(0.7)) * (uv - 0.5) * (3.0 / params.zoom),
        params.seed + params.wander * vec2f(cos(angle), sin(angle)),
    );
}

// Oklab is a linear map of the cube roots of the cones' responses, so those blend just as well.
fn palette(x: f32) -> vec3f {
    let roots = vec3f(0.135982, 0.145401, 0.202468)
        + vec3f(0.505493, 0.536694, 0.861906) * clamp(x - 0.08, 0.0, 0.22)
        + vec3f(1.813254, 1.241754, 0.776337) * clamp(x - 0.3, 0.0, 0.15)
        + vec3f(1.941624, 1.770280, 0.342117) * clamp(x - 0.45, 0.0, 0.15)
        + vec3f(0.646607, 0.975772, 1.138794) * clamp(x - 0.6, 0.0, 0.2)
        + vec3f(0.261284, 0.386194, 0.884100) * clamp(x - 0.8, 0.0, 0.2);
    let rgb_from_cones = mat3x3f(
        4.07674166, -1.26843800, -0.00419609,
        -3.30771159, 2.60975740, -0.70341861,
        0.23096993, -0.34131940, 1.70761470,
    );
    return max(rgb_from_cones * (roots * roots * roots), vec3f(0.0));
}

@fragment
fn fs_main(@location(0) start: vec2f, @location(1) @interpolate(flat) c: vec2f) -> @location(0) vec4f {
    let pixel = fwidth(start);
    let most = min(floor(params.passes), 256.0);
    var z = start;
    var square = dot(z, z);
    var trap = 1e4;
    var stretch = dot(pixel, pixel);
    var passes = 0.0;
    loop {
        stretch *= 4.0 * square;
        z = vec2f(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        square = dot(z, z);
        trap = min(trap, square);
        passes += 1.0;
        if square > 1024.0 || passes >= most {
            break;
        }
    }
    let digits = 0.5 * log2(square);
    let count = passes - select(0.0, log2(digits), digits > 0.0);
    let base = palette(sqrt(max(count, 0.0) / params.passes));
    let light = params.trap_color.rgb * exp2(-4.0 * trap / (params.trap_size * params.trap_size));
    let pixels_away = max(digits, 0.0) * sqrt(square / max(stretch, 1e-30));
    return vec4f(mix(base + light - base * light, vec3f(1.0, 0.7, 0.35), exp2(pixels_away * (-1.0 / 0.07))), 1.0);
}
