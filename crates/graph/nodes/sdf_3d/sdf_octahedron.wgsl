//! Octahedron SDF
//! The distance to an octahedron with its corners on the axes, negative inside.
//! @search signed distance, diamond, gem, crystal, raymarch
//! @in point default=mesh.position
//! @in radius default=0.4 range=0..1 -- To the corners.
//! @example point=0,1,0 center=0,1,0 -> -0.2309401
//! @example point=1,-1,1 -> 1.5011107
//! @example point=1,1,0 -> 1.1313708
//! @example point=0.3,0,-1.4 -> 1.0440307

// Lowering all components alike, but none below 0, until they sum to the radius gives the nearest point.
fn sdf_octahedron(point: vec3f, radius: f32, center: vec3f) -> f32 {
    let away = abs(point - center);
    let excess = away.x + away.y + away.z - radius;
    let for_edge = 0.5 * (excess - min(away.x, min(away.y, away.z)));
    let for_corner = max(away.x, max(away.y, away.z)) - radius;
    let lowering = max(excess / 3.0, max(for_edge, for_corner));
    return sign(lowering) * length(min(away, vec3f(lowering)));
}
