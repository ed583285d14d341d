//! Grid
//! Lines of 1 between square cells of 0. Lines thinner than a pixel fade instead of breaking up.
//! @search lines, graph paper, lattice, tiles, blueprint
//! @stage pixel
//! @in uv default=mesh.uv0
//! @in scale default=8,8 -- Cells across one unit of UV.
//! @in width default=0.08,0.08 -- Of the lines, as a share of a cell.
//! @out out bounds=-0.001..1.001
//! @example uv=-0.252,0.3 -> 1
//! @example uv=0.3,0.3 -> 0
//! @example scale=3,3 width=0.1,0 -> 0.1666667
//! @example scale=70,70 width=0.1,0.2 -> 0.28

fn grid(uv: vec2f, scale: vec2f, width: vec2f) -> f32 {
    let cells = uv * scale;
    let upright = stripe_coverage(cells.x, width.x, pixel_span(cells.x));
    return mix(upright, 1.0, stripe_coverage(cells.y, width.y, pixel_span(cells.y)));
}
