// What a corner adds to simplex noise at `point`: the slope in XY and the value in Z.
fn simplex_corner(corner: vec2f, point: vec2f, period: vec2f, seed: i32) -> vec3f {
    let offset = point - corner;
    let slope = normalize(cell_random(floor(corner), period, seed) - 0.49999997);
    let reach = max(0.8 - dot(offset, offset), 0.0);
    let height = dot(slope, offset);
    return reach * reach * reach * vec3f(reach * slope - 8.0 * height * offset, reach * height);
}

// Perlin's simplex noise in -1..1 (Z) and its slope (XY). The lattice is that of Gustavson and McEwan:
// rows one apart, each shifted by a half, so it repeats over any even number of rows.
fn simplex_with_slope(point: vec2f, period: vec2f, seed: i32) -> vec3f {
    let skewed = vec2f(point.x + 0.5 * point.y, point.y);
    let cell = floor(skewed);
    let within = skewed - cell;
    let first = vec2f(cell.x - 0.5 * cell.y, cell.y);
    let second = first + select(vec2f(-0.5, 1.0), vec2f(1.0, 0.0), within.x > within.y);
    return 10.88 * (simplex_corner(first, point, period, seed)
        + simplex_corner(second, point, period, seed)
        + simplex_corner(first + vec2f(0.5, 1.0), point, period, seed));
}

// What a corner, given in skewed coordinates, adds at `point`: the slope in XYZ and the value in W.
fn simplex_corner_3d(skewed: vec3f, point: vec3f, period: vec3f, seed: i32) -> vec4f {
    let doubled = skewed.yzx + skewed.zxy - skewed;
    let offset = point - 0.5 * doubled;
    let slope = normalize(cell_random_3d(doubled, 2.0 * period, seed) - 0.5);
    let reach = max(0.5 - dot(offset, offset), 0.0);
    let height = dot(slope, offset);
    return reach * reach * vec4f(reach * slope - 6.0 * height * offset, reach * height);
}

// Simplex noise in -1..1 (W) and its slope (XYZ), on the corners and centres of cubes, which tile.
fn simplex_with_slope_3d(point: vec3f, period: vec3f, seed: i32) -> vec4f {
    let skewed = point.yzx + point.zxy;
    let cell = floor(skewed);
    let within = skewed - cell;
    // The path to the far corner takes the largest component first. One strict test settles ties.
    let ahead = select(vec3f(0.0), vec3f(1.0), vec3<bool>(within.xy >= within.yz, within.z > within.x));
    let behind = 1.0 - ahead.zxy;
    return 37.8 * (simplex_corner_3d(cell, point, period, seed)
        + simplex_corner_3d(cell + min(ahead, behind), point, period, seed)
        + simplex_corner_3d(cell + max(ahead, behind), point, period, seed)
        + simplex_corner_3d(cell + 1.0, point, period, seed));
}
