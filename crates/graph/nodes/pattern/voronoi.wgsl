//! Voronoi
//! Cells around scattered points, the same on every GPU.
//! @search worley, cellular, noise, cracks
//! @in uv default=mesh.uv0
//! @in scale default=6,6 -- Cells across one unit of UV.
//! @in repeat default=false -- Whether it repeats every unit of UV. The scale must then be whole.
//! @out nearest bounds=0..2 -- How far the nearest point is, in cells.
//! @out gap bounds=0..3 -- How much farther the second nearest is: 0 on the borders.
//! @out cell bounds=0..1 -- A random number for each cell.
//! @example uv=0.3,0.6 scale=4,4 -> nearest=0.39807 gap=0.07093 cell=0.73143
//! @example uv=-0.1,1.9 scale=4,4 repeat=true -> nearest=0.65150 gap=0.00256 cell=0.89137

struct Voronoi {
    nearest: f32,
    gap: f32,
    cell: f32,
}

fn voronoi(uv: vec2f, scale: vec2f, repeat: bool) -> Voronoi {
    let period = select(vec2f(0.0), scale, repeat);
    let home = floor(uv * scale);
    var first = 3.0;
    var second = 3.0;
    var id = 0.0;
    for (var y = -1.0; y <= 1.0; y += 1.0) {
        for (var x = -1.0; x <= 1.0; x += 1.0) {
            let random = cell_random(home + vec2f(x, y), period);
            let away = distance(uv * scale - home, vec2f(x, y) + random);
            id = select(id, fract(random.x * 256.0), away < first);
            second = min(second, max(first, away));
            first = min(first, away);
        }
    }
    return Voronoi(first, second - first, id);
}
