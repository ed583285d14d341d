// Two numbers in 0..1 for a grid cell, the same on every GPU: the pcg2d hash of Jarzynski and Olano.
fn cell_random(cell: vec2f, period: vec2f) -> vec2f {
    let size = vec2i(round(period));
    let safe_size = max(size, vec2i(1));
    let whole = vec2i(cell);
    // The remainder of a negative integer differs between drivers.
    let mirrored = select(whole, -1 - whole, whole < vec2i(0)) % safe_size;
    let wrapped = select(mirrored, safe_size - 1 - mirrored, whole < vec2i(0));
    var bits = bitcast<vec2u>(select(whole, wrapped, size > vec2i(0))) * 1664525u + 1013904223u;
    bits.x += bits.y * 1664525u;
    bits.y += bits.x * 1664525u;
    bits ^= bits >> vec2u(16u);
    bits.x += bits.y * 1664525u;
    bits.y += bits.x * 1664525u;
    bits ^= bits >> vec2u(16u);
    return vec2f(bits >> vec2u(8u)) / 16777216.0;
}
