// The signed distance to the region where both components are negative.
fn corner_distance(beyond: vec2f) -> f32 {
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0);
}

// The signed distance to the region where all three components are negative.
fn corner_distance_3d(beyond: vec3f) -> f32 {
    return length(max(beyond, vec3f(0.0))) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

// The signed distance to a rectangle around the origin, with corners as round as its size allows.
fn rectangle_distance(point: vec2f, size: vec2f, radius: f32) -> f32 {
    let reach = 0.5 * abs(size);
    let corner = min(max(radius, 0.0), min(reach.x, reach.y));
    return corner_distance(abs(point) - reach + corner) - corner;
}

fn segment_distance_3d(point: vec3f, start: vec3f, end: vec3f) -> f32 {
    let along = end - start;
    return distance(point - start, along * saturate(dot(point - start, along) / max(dot(along, along), 1e-20)));
}

fn segment_distance(point: vec2f, start: vec2f, end: vec2f) -> f32 {
    return segment_distance_3d(vec3f(point, 0.0), vec3f(start, 0.0), vec3f(end, 0.0));
}

// Positive where `point` is on the side of the line that +Y is of +X.
fn side_of_line(point: vec2f, start: vec2f, end: vec2f) -> f32 {
    return (end.x - start.x) * (point.y - start.y) - (end.y - start.y) * (point.x - start.x);
}

// `point`, turned from +Y toward +X.
fn turn_back(point: vec2f, angle: f32) -> vec2f {
    let along = vec2f(cos(angle), sin(angle));
    return vec2f(dot(point, along), along.x * point.y - along.y * point.x);
}

// Turns `point` into the one of `count` sectors that lies around +X. Z is the sector it was in, toward +Y.
fn fold_sectors(point: vec2f, count: f32) -> vec3f {
    let width = 6.2831853 / count;
    let sector = floor(safe_atan2(point.y, point.x) / width + 0.5);
    return vec3f(turn_back(point, sector * width), select(sector, sector + count, sector < 0.0));
}

// The signed distance to a regular polygon with a side toward +Y. Rounding cuts its corners and keeps its sides.
fn polygon_distance(point: vec2f, sides: i32, radius: f32, rounding: f32) -> f32 {
    let count = f32(max(sides, 3));
    let corner = abs(radius) * vec2f(cos(3.1415927 / count), sin(3.1415927 / count));
    let cut = min(max(rounding, 0.0), corner.x);
    let beyond = abs(fold_sectors(point.yx, count).xy) - corner * (1.0 - cut / max(corner.x, 1e-20));
    return select(length(vec2f(beyond.x, max(beyond.y, 0.0))), beyond.x, beyond.x < 0.0) - cut;
}

// `offset` in a frame where a shape of this size reaches from -1 to 1.
fn unit_shape_point(offset: vec2f, size: vec2f) -> vec2f {
    return 2.0 * offset / max(abs(size), vec2f(1e-6));
}

// The lesser of two distances, blended where they are within `smoothness`, and the share of `b` in it.
fn blend_nearest(a: f32, b: f32, smoothness: f32) -> vec2f {
    let share = saturate(0.5 + 0.5 * (a - b) / max(smoothness, 1e-9));
    return vec2f(min(a, b) - smooth_min_dip(a - b, smoothness), share);
}
