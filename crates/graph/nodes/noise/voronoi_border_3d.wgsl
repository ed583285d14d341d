//! Voronoi Border 3D
//! The distance to the nearest wall between Voronoi cells in space, for cracks that need no UVs. It is
//! the costliest noise.
//! @search distance to edge, worley, cracks, fracture, solid noise
//! @in point default=mesh.position
//! @in scale default=6,6,6 -- Cells across one unit.
//! @in repeat default=false -- Whether it repeats every unit. The scale must then be whole.
//! @in seed -- Each whole number gives another pattern.
//! @in jitter default=1 range=0..1 -- How far the points stray from a regular grid.
//! @out border bounds=0..4 -- In cells.
//! @out cell bounds=0..1 -- A random number for each cell.
//! @out center -- Where the cell's point is.
//! @example -> border=0.0598151 cell=0.6154785 center=-0.1885579,0.4064941,0.104248
//! @example point=-0.1,1.9,0.4 repeat=true seed=3 -> border=0.0781575 cell=0.6862793 center=-0.005778,1.8994954,0.3342285
//! @example point=0.3,0.6,-0.2 scale=1,1,1 jitter=0 -> border=0.2 cell=0.3259277 center=0.5,0.5,-0.5

struct VoronoiBorder3d {
    border: f32,
    cell: f32,
    center: vec3f,
}

fn voronoi_border_3d(point: vec3f, scale: vec3f, repeat: bool, seed: i32, jitter: f32) -> VoronoiBorder3d {
    let period = select(vec3f(0.0), scale, repeat);
    let scaled = point * scale;
    let sites = nearest_sites_3d(scaled, period, seed, jitter, METRIC_EUCLIDEAN);
    let own = sites.cell - scaled + sites.site;
    var border = 4.0;
    for (var z = -1.0; z <= 1.0; z += 1.0) {
        for (var y = -1.0; y <= 1.0; y += 1.0) {
            for (var x = -1.0; x <= 1.0; x += 1.0) {
                let cell = floor(scaled) + vec3f(x, y, z);
                let apart = cell - sites.cell + voronoi_site_3d(cell, period, seed, jitter) - sites.site;
                let squared = dot(apart, apart);
                border = min(border, select(4.0, dot(own + 0.5 * apart, apart) * inverseSqrt(squared), squared > 1e-10));
            }
        }
    }
    return VoronoiBorder3d(max(border, 0.0), sites.id, unscale_cells_3d(sites.cell + sites.site, scale));
}
