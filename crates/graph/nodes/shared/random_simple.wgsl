// The hashes of the Simple noises, which are those of Unity's Shader Graph.

// Two numbers in 0..1 for a grid corner, from Tchou's multiply-and-shift hash.
fn simple_integer_hash(corner: vec2f) -> vec2f {
    let key = bitcast<vec2u>(vec2i(round(corner)));
    let row = key.y ^ 1103515245u;
    let product = (key.x + row) * row;
    let bits = (product ^ (product >> 5u)) * 0x27d4eb2du;
    return vec2f(vec2u(bits, row ^ (bits << 3u)) >> vec2u(8u)) / 16777215.0;
}
