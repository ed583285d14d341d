//! Ray Sphere
//! Where a ray enters and leaves a sphere. Both distances are 0 if it misses.
//! @search intersection, raycast, trace, bounds, atmosphere
//! @in origin default=0,0,2
//! @in direction default=0,0,-1 -- The distances are in lengths of this.
//! @out near -- 0 if the ray starts inside.
//! @in radius default=0.5 range=0..1
//! @example origin=0.3,0,2 -> hit=true near=1.6 far=2.4
//! @example origin=0,1,0 direction=2,0,0 center=0,1,0 -> hit=true near=0 far=0.25
//! @example origin=0.6,0,2 -> hit=false near=0 far=0
//! @example origin=0,0,-2 -> hit=false near=0 far=0
//! @example origin=0,0,0 direction=0,0,0 -> hit=false near=0 far=0

struct RaySphere {
    hit: bool,
    near: f32,
    far: f32,
}

fn ray_sphere(origin: vec3f, direction: vec3f, radius: f32, center: vec3f) -> RaySphere {
    let squared = max(dot(direction, direction), 1e-20);
    let closest = dot(center - origin, direction) / squared;
    // Measuring from the closest point keeps its precision when the ray starts far away.
    let miss = origin - center + closest * direction;
    let room = radius * radius - dot(miss, miss);
    let reach = sqrt(max(room, 0.0) / squared);
    let hit = room >= 0.0 && closest + reach >= 0.0 && any(direction != vec3f(0.0));
    return RaySphere(hit, select(0.0, max(closest - reach, 0.0), hit), select(0.0, closest + reach, hit));
}
