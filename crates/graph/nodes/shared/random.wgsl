// A grid cell brought into 0..period. Where the period is not positive, it stays as it is.
fn wrap_cell(cell: vec2f, period: vec2f) -> vec2f {
    let size = max(round(period), vec2f(1.0));
    // The half keeps a GPU's inexact division away from whole numbers.
    return select(cell, cell - size * floor((cell + 0.5) / size), period > vec2f(0.5));
}

// Two numbers in 0..1 for a grid cell, the same on every GPU: the pcg2d hash of Jarzynski and Olano.
fn cell_random(cell: vec2f, period: vec2f, seed: i32) -> vec2f {
    let key = bitcast<vec2u>(vec2i(wrap_cell(cell, period))) + u32(seed) * vec2u(0x9e3779b9u, 0x85ebca6bu);
    var bits = key * 1664525u + 1013904223u;
    bits.x += bits.y * 1664525u;
    bits.y += bits.x * 1664525u;
    bits ^= bits >> vec2u(16u);
    bits.x += bits.y * 1664525u;
    bits.y += bits.x * 1664525u;
    bits ^= bits >> vec2u(16u);
    return vec2f(bits >> vec2u(8u)) / 16777216.0;
}

const KEY_STEPS: vec3u = vec3u(0xd1b54a33u, 0xabc98389u, 0x8cb92ba7u);

// Each axis's share of the key of a cell of a 3D grid. Neighbours have shares in common.
fn axis_keys(cell: vec3f, period: vec3f, seed: i32) -> vec3u {
    let wrapped = vec3f(wrap_cell(cell.xy, period.xy), wrap_cell(cell.zz, period.zz).x);
    let keys = bitcast<vec3u>(vec3i(wrapped)) * KEY_STEPS;
    return vec3u(keys.xy, keys.z + (u32(seed) + 1u) * 0x9e3779b9u);
}

fn cell_key(cell: vec3f, period: vec3f, seed: i32) -> u32 {
    let keys = axis_keys(cell, period, seed);
    return keys.x + keys.y + keys.z;
}

// 32 random bits, mixed by Wellons's lowbias32.
fn key_bits(key: u32) -> u32 {
    var bits = (key ^ (key >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// Three numbers in -0.5..0.5, of ten bits each. None is exactly 0.
fn key_vector(key: u32) -> vec3f {
    let bits = key_bits(key);
    // Scaled as floats, since the hash keeps a GPU's integer units busy.
    let fields = vec3u(bits >> 22u, bits & 0x3ff000u, bits & 0xffcu);
    return vec3f(vec3i(fields)) * vec3f(1.0 / 1024.0, 1.0 / 4194304.0, 1.0 / 4096.0) - 511.5 / 1024.0;
}

// Three numbers in 0..1 for a cell of a 3D grid.
fn cell_random_3d(cell: vec3f, period: vec3f, seed: i32) -> vec3f {
    return key_vector(cell_key(cell, period, seed)) + 0.5;
}

// One number in 0..1 for a cell of a 3D grid, unrelated to the first two of `cell_random_3d`.
fn cell_value_3d(cell: vec3f, period: vec3f, seed: i32) -> f32 {
    return f32(key_bits(cell_key(cell, period, seed)) & 4095u) / 4096.0;
}

// Four numbers in 0..1 from the bits of any four floats: the pcg4d hash of Jarzynski and Olano.
fn hash_floats(seed: vec4f) -> vec4f {
    // 0 and -0 are one seed. Round numbers differ only in their top bits, so those are folded down.
    var bits = select(bitcast<vec4u>(seed), vec4u(0u), seed == vec4f(0.0));
    bits = (bits ^ (bits >> vec4u(16u))) * 1664525u + 1013904223u;
    bits.x += bits.y * bits.w;
    bits.y += bits.z * bits.x;
    bits.z += bits.x * bits.y;
    bits.w += bits.y * bits.z;
    bits ^= bits >> vec4u(16u);
    bits.x += bits.y * bits.w;
    bits.y += bits.z * bits.x;
    bits.z += bits.x * bits.y;
    bits.w += bits.y * bits.z;
    return vec4f(bits >> vec4u(8u)) / 16777216.0;
}
