// The height, at `offset` from a grid corner, of a plane through it that slopes a random way.
fn corner_slope(corner: vec2f, offset: vec2f, period: vec2f, seed: i32) -> f32 {
    // Just under a half, so that the vector is never zero.
    return dot(normalize(cell_random(corner, period, seed) - 0.49999997), offset);
}

// Perlin's gradient noise with his quintic fade, eased so that it fills 0..1.
fn gradient_field(uv: vec2f, scale: vec2f, repeat: bool, seed: i32) -> f32 {
    let period = select(vec2f(0.0), scale, repeat);
    let cell = floor(uv * scale);
    let t = uv * scale - cell;
    let fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    let unit = vec2f(0.0, 1.0);
    let top = vec2f(corner_slope(cell, t, period, seed), corner_slope(cell + unit.yx, t - unit.yx, period, seed));
    let bottom = vec2f(corner_slope(cell + unit, t - unit, period, seed), corner_slope(cell + 1.0, t - 1.0, period, seed));
    let sides = mix(top, bottom, fade.y);
    return smoothstep(-0.7071068, 0.7071068, mix(sides.x, sides.y, fade.x));
}

fn gradient_octaves(uv: vec2f, scale: vec2f, repeat: bool, seed: i32, octaves: f32, lacunarity: f32, gain: f32, style: i32) -> f32 {
    var sum = start_octaves(octaves, seed);
    var cells = scale;
    while sum.left > 0.0 {
        sum = add_octave(sum, gradient_field(uv + sum.shift, cells, repeat, sum.seed), gain, style);
        cells = select(cells * lacunarity, round(cells * lacunarity), repeat);
    }
    return finish_octaves(sum, style);
}

fn corner_slope_3d(key: u32, offset: vec3f) -> f32 {
    let slope = key_vector(key);
    return dot(slope, offset) * inverseSqrt(dot(slope, slope));
}

// The slopes of the four corners of a cell's face across Z, whose keys are `keys`.
fn face_slopes(keys: vec4u, t: vec3f) -> vec4f {
    let unit = vec2f(0.0, 1.0);
    return vec4f(
        corner_slope_3d(keys.x, t),
        corner_slope_3d(keys.y, t - unit.yxx),
        corner_slope_3d(keys.z, t - unit.xyx),
        corner_slope_3d(keys.w, t - unit.yyx),
    );
}

// Perlin's gradient noise in 3D, eased so that it fills 0..1.
fn gradient_field_3d(point: vec3f, scale: vec3f, repeat: bool, seed: i32) -> f32 {
    let period = select(vec3f(0.0), scale, repeat);
    let cell = floor(point * scale);
    let t = point * scale - cell;
    let fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    let low = axis_keys(cell, period, seed);
    let high = select(low + KEY_STEPS, axis_keys(cell + 1.0, period, seed), repeat);
    let keys = vec4u(low.x, high.x, low.x, high.x) + vec4u(low.yy, high.yy);
    let face = mix(face_slopes(keys + low.z, t), face_slopes(keys + high.z, t - vec3f(0.0, 0.0, 1.0)), fade.z);
    let sides = mix(face.xy, face.zw, fade.y);
    return smoothstep(-0.62, 0.62, mix(sides.x, sides.y, fade.x));
}

fn gradient_octaves_3d(point: vec3f, scale: vec3f, repeat: bool, seed: i32, octaves: f32, lacunarity: f32, gain: f32, style: i32) -> f32 {
    var sum = start_octaves(octaves, seed);
    var cells = scale;
    while sum.left > 0.0 {
        sum = add_octave(sum, gradient_field_3d(point + sum.shift, cells, repeat, sum.seed), gain, style);
        cells = select(cells * lacunarity, round(cells * lacunarity), repeat);
    }
    return finish_octaves(sum, style);
}
