// The noises that MaterialX and Open Shading Language define, value for value. They hash whole
// coordinates with Bob Jenkins's lookup3, whose state is three words.

// One step of that hash: a word takes in another, turned left by some bits.
fn lookup_fold(word: u32, other: u32, bits: u32) -> u32 {
    return (word ^ other) - ((other << bits) | (other >> (32u - bits)));
}

// The state after the first three words of a key that has `count` of them.
fn lookup_start(words: vec3i, count: u32) -> vec3u {
    return bitcast<vec3u>(words) + (0xdeadbefcu + 4u * count);
}

// One round of stirring. It also moves each word along by a place.
fn lookup_round(state: vec3u, bits: u32) -> vec3u {
    let turned = (state.z << bits) | (state.z >> (32u - bits));
    return vec3u(state.y, state.z + state.y, (state.x - state.z) ^ turned);
}

// Readies the state for three more words.
fn lookup_stir(state: vec3u) -> vec3u {
    let half = lookup_round(lookup_round(lookup_round(state, 4u), 6u), 8u);
    return lookup_round(lookup_round(lookup_round(half, 16u), 19u), 4u);
}

fn lookup_finish(state: vec3u) -> u32 {
    let first = lookup_fold(state.z, state.y, 14u);
    let second = lookup_fold(state.x, first, 11u);
    let third = lookup_fold(state.y, second, 25u);
    let fourth = lookup_fold(first, third, 16u);
    let fifth = lookup_fold(second, fourth, 4u);
    return lookup_fold(fourth, lookup_fold(third, fifth, 14u), 24u);
}

fn lookup_share(state: vec3u) -> f32 {
    return f32(lookup_finish(state)) / 4294967296.0;
}

// Three numbers in 0..1, from keys that end in 0, 1 and 2. `last` marks that word of the state.
fn lookup_shares(state: vec3u, last: vec3u) -> vec3f {
    return vec3f(lookup_share(state), lookup_share(state + last), lookup_share(state + 2u * last));
}

fn lattice_value(cell: vec2i) -> f32 {
    return lookup_share(lookup_start(vec3i(cell, 0), 2u));
}

fn lattice_color(cell: vec2i) -> vec3f {
    return lookup_shares(lookup_start(vec3i(cell, 0), 3u), vec3u(0u, 0u, 1u));
}

fn lattice_value_3d(cell: vec3i) -> f32 {
    return lookup_share(lookup_start(cell, 3u));
}

fn lattice_color_3d(cell: vec3i) -> vec3f {
    return lookup_shares(lookup_stir(lookup_start(cell, 4u)), vec3u(1u, 0u, 0u));
}

// A byte of a lattice point's hash for each of three channels.
fn lattice_bytes(corner: vec3i, count: u32) -> vec3u {
    return vec3u(lookup_finish(lookup_start(corner, count))) >> vec3u(0u, 8u, 16u);
}

fn has_bit(bytes: vec3u, bit: u32) -> vec3<bool> {
    return (bytes & vec3u(bit)) != vec3u(0u);
}

// Two distances along axes, each with the sign that a bit gives it.
fn signed_sum(bytes: vec3u, first: vec3f, second: vec3f) -> vec3f {
    return select(first, -first, has_bit(bytes, 1u)) + select(second, -second, has_bit(bytes, 2u));
}

// Ken Perlin's quintic, which is flat at both ends.
fn lattice_ease(x: vec3f) -> vec3f {
    return x * x * x * (10.0 + x * (6.0 * x - 15.0));
}

struct PerlinNoise {
    value: f32,
    vector: vec3f,
}

struct CellNoise {
    value: f32,
    color: vec3f,
}

struct WorleyNoise {
    distances: vec3f,
    value: f32,
    color: vec3f,
}

// The three least squared distances so far, in order, and the way to the nearest point.
struct WorleySearch {
    squares: vec3f,
    nearest: vec3f,
}

fn worley_start() -> WorleySearch {
    return WorleySearch(vec3f(1e6), vec3f(0.0));
}

fn worley_rank(search: WorleySearch, way: vec3f) -> WorleySearch {
    let square = dot(way, way);
    let squares = min(search.squares, max(vec3f(square), vec3f(0.0, search.squares.xy)));
    return WorleySearch(squares, select(search.nearest, way, search.squares.x > square));
}
