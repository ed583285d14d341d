// How much `x` changes across a pixel. It is never 0.
fn pixel_span(x: f32) -> f32 {
    return max(length(vec2f(dpdx(x), dpdy(x))), 1e-10);
}

// How far `point` moves along the unit vector `direction` across a pixel. It is never 0.
fn pixel_span_along(point: vec2f, direction: vec2f) -> f32 {
    return max(length(vec2f(dot(dpdx(point), direction), dot(dpdy(point), direction))), 1e-10);
}

// The share of a pixel, `span` wide, that is below 0 when its middle is at `x`.
fn edge_coverage(x: f32, span: f32) -> f32 {
    return saturate(0.5 - x / span);
}

// The share of a pixel where `x` is below 0.
fn inside_coverage(x: f32) -> f32 {
    return edge_coverage(x, pixel_span(x));
}

// 1 where `x` is a pixel or more below 0, falling to 0 where it reaches 0.
fn inward_coverage(x: f32) -> f32 {
    return saturate(-x / max(fwidth(x), 1e-10));
}

// The share of a pixel within a band around 0. A band thinner than a pixel fades instead of breaking up.
fn band_coverage(x: f32, width: f32, span: f32) -> f32 {
    return max(edge_coverage(abs(x) - 0.5 * width, span) - edge_coverage(abs(x) + 0.5 * width, span), 0.0);
}

// The same for a band around each whole number. A pixel that spans a whole period gets their mean.
fn stripe_coverage(x: f32, width: f32, span: f32) -> f32 {
    let away = abs(x - round(x));
    let window = min(span, 1.0);
    return saturate(band_coverage(away, saturate(width), window) + band_coverage(1.0 - away, saturate(width), window));
}

// Fades a pattern to its mean as its cells shrink to a pixel, where they would shimmer.
fn fade_small_cells(coverage: f32, mean: f32, cells: vec2f) -> f32 {
    return saturate(mix(coverage, mean, smoothstep(0.25, 0.75, max(length(dpdx(cells)), length(dpdy(cells))))));
}
