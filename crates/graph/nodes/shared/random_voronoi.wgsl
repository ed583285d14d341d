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

// Worley's cellular noise, over the 3×3 cells around `point`.
fn nearest_sites(point: vec2f, period: vec2f, seed: i32, jitter: f32, metric: i32) -> NearestSites {
    let home = floor(point);
    var first = 16.0;
    var second = 16.0;
    var cell = home;
    for (var y = -1.0; y <= 1.0; y += 1.0) {
        for (var x = -1.0; x <= 1.0; x += 1.0) {
            let other = home + vec2f(x, y);
            let away = squared_metric(vec3f(other - point + voronoi_site(other, period, seed, jitter), 0.0), metric);
            cell = select(cell, other, away < first);
            second = min(second, max(first, away));
            first = min(first, away);
        }
    }
    let id = fract(cell_random(cell, period, seed).x * 256.0);
    return NearestSites(sqrt(first), sqrt(second), cell, voronoi_site(cell, period, seed, jitter), id);
}

// A place in cells, back in the units that `scale` was applied to.
fn unscale_cells(place: vec2f, scale: vec2f) -> vec2f {
    return place / select(scale, vec2f(1.0), scale == vec2f(0.0));
}

fn voronoi_site_3d(cell: vec3f, period: vec3f, seed: i32, jitter: f32) -> vec3f {
    return mix(vec3f(0.5), cell_random_3d(cell, period, seed), saturate(jitter));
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
    let home = floor(point);
    var first = 16.0;
    var second = 16.0;
    var cell = home;
    for (var z = -1.0; z <= 1.0; z += 1.0) {
        for (var y = -1.0; y <= 1.0; y += 1.0) {
            for (var x = -1.0; x <= 1.0; x += 1.0) {
                let other = home + vec3f(x, y, z);
                let away = squared_metric(other - point + voronoi_site_3d(other, period, seed, jitter), metric);
                cell = select(cell, other, away < first);
                second = min(second, max(first, away));
                first = min(first, away);
            }
        }
    }
    // The hash of the site has no bits to spare for the id.
    let id = cell_value_3d(cell, period, ~seed);
    return NearestSites3d(sqrt(first), sqrt(second), cell, voronoi_site_3d(cell, period, seed, jitter), id);
}

fn unscale_cells_3d(place: vec3f, scale: vec3f) -> vec3f {
    return place / select(scale, vec3f(1.0), scale == vec3f(0.0));
}
