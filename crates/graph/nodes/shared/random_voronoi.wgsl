const METRIC_EUCLIDEAN: i32 = 0;
const METRIC_MANHATTAN: i32 = 1;
const METRIC_CHEBYSHEV: i32 = 2;

fn squared_metric(offset: vec3f, metric: i32) -> f32 {
    let size = abs(offset);
    let straight = select(max(size.x, max(size.y, size.z)), size.x + size.y + size.z, metric == METRIC_MANHATTAN);
    return select(straight * straight, dot(offset, offset), metric == METRIC_EUCLIDEAN);
}

// Where a cell's point is, from the cell's corner.
fn voronoi_site(cell: vec2f, period: vec2f, seed: i32, jitter: f32) -> vec2f {
    return mix(vec2f(0.5), cell_random(cell, period, seed), saturate(jitter));
}

// The distances to the two nearest points, and the nearest's cell, place in the cell and random number.
struct NearestSites {
    first: f32,
    second: f32,
    cell: vec2f,
    site: vec2f,
    id: f32,
}

// `best` is the two least squared distances so far and the nearest's cell, before `cell` is tried.
fn try_cell(best: vec4f, cell: vec2f, point: vec2f, period: vec2f, seed: i32, jitter: f32, metric: i32) -> vec4f {
    let away = squared_metric(vec3f(cell - point + voronoi_site(cell, period, seed, jitter), 0.0), metric);
    return vec4f(min(best.x, away), min(best.y, max(best.x, away)), select(best.zw, cell, away < best.x));
}

// Cells are visited with no loop, since a pass costs about as much as a cell does, and a second
// visit can then reuse the points of the first.
fn try_row(best: vec4f, middle: vec2f, point: vec2f, period: vec2f, seed: i32, jitter: f32, metric: i32) -> vec4f {
    let one = try_cell(best, middle - vec2f(1.0, 0.0), point, period, seed, jitter, metric);
    let two = try_cell(one, middle, point, period, seed, jitter, metric);
    return try_cell(two, middle + vec2f(1.0, 0.0), point, period, seed, jitter, metric);
}

// Worley's cellular noise, over the 3×3 cells around `point`.
fn nearest_sites(point: vec2f, period: vec2f, seed: i32, jitter: f32, metric: i32) -> NearestSites {
    let home = floor(point);
    let one = try_row(vec4f(16.0, 16.0, home), home - vec2f(0.0, 1.0), point, period, seed, jitter, metric);
    let two = try_row(one, home, point, period, seed, jitter, metric);
    let best = try_row(two, home + vec2f(0.0, 1.0), point, period, seed, jitter, metric);
    let id = fract(cell_random(best.zw, period, seed).x * 256.0);
    return NearestSites(sqrt(best.x), sqrt(best.y), best.zw, voronoi_site(best.zw, period, seed, jitter), id);
}

// A place in cells, back in the units that `scale` was applied to.
fn unscale_cells(place: vec2f, scale: vec2f) -> vec2f {
    return place / select(scale, vec2f(1.0), scale == vec2f(0.0));
}

// The 3×3×3 cells around a point. Each axis has three shares of their keys.
struct Neighbors {
    x: vec3u,
    y: vec3u,
    z: vec3u,
    // The point, from the middle of its own cell.
    within: vec3f,
    jitter: f32,
}

fn neighbors_of(point: vec3f, period: vec3f, seed: i32, jitter: f32) -> Neighbors {
    let home = floor(point);
    let low = axis_keys(home - 1.0, period, seed);
    let own = axis_keys(home, period, seed);
    let high = axis_keys(home + 1.0, period, seed);
    return Neighbors(
        vec3u(low.x, own.x, high.x), vec3u(low.y, own.y, high.y), vec3u(low.z, own.z, high.z),
        point - home - 0.5, saturate(jitter),
    );
}

// From the point to the site of one of its neighbours, whose place is 0 to 2 on each axis.
fn toward_site(around: Neighbors, place: vec3i) -> vec3f {
    let key = around.x[place.x] + (around.y[place.y] + around.z[place.z]);
    return key_vector(key) * around.jitter + (vec3f(place - 1) - around.within);
}

// `best` is the two least squared distances so far, and the nearest's place as a number in base 3.
fn rank_cell(best: vec3f, around: Neighbors, metric: i32, place: vec3i) -> vec3f {
    let away = squared_metric(toward_site(around, place), metric);
    let number = f32(place.x + 3 * place.y + 9 * place.z);
    return vec3f(min(best.x, away), min(best.y, max(best.x, away)), select(best.z, number, away < best.x));
}

fn rank_row(best: vec3f, around: Neighbors, metric: i32, y: i32, z: i32) -> vec3f {
    let one = rank_cell(best, around, metric, vec3i(0, y, z));
    let two = rank_cell(one, around, metric, vec3i(1, y, z));
    return rank_cell(two, around, metric, vec3i(2, y, z));
}

fn rank_layer(best: vec3f, around: Neighbors, metric: i32, z: i32) -> vec3f {
    let one = rank_row(best, around, metric, 0, z);
    let two = rank_row(one, around, metric, 1, z);
    return rank_row(two, around, metric, 2, z);
}

struct NearestSites3d {
    first: f32,
    second: f32,
    cell: vec3f,
    site: vec3f,
    id: f32,
}

// Worley's cellular noise, over the 3×3×3 cells around `point`.
fn nearest_sites_3d(point: vec3f, period: vec3f, seed: i32, jitter: f32, metric: i32) -> NearestSites3d {
    let around = neighbors_of(point, period, seed, jitter);
    let one = rank_layer(vec3f(16.0, 16.0, 13.0), around, metric, 0);
    let two = rank_layer(one, around, metric, 1);
    let best = rank_layer(two, around, metric, 2);
    let cell = floor(point) + floor(3.0 * fract((best.z + 0.5) / vec3f(3.0, 9.0, 27.0))) - 1.0;
    let site = key_vector(cell_key(cell, period, seed)) * around.jitter + 0.5;
    // The hash of the site has no bits to spare for the id.
    return NearestSites3d(sqrt(best.x), sqrt(best.y), cell, site, cell_value_3d(cell, period, ~seed));
}

fn unscale_cells_3d(place: vec3f, scale: vec3f) -> vec3f {
    return place / select(scale, vec3f(1.0), scale == vec3f(0.0));
}
