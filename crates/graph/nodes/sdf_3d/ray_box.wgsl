//! Ray Box
//! Where a ray enters and leaves a box. Both distances are 0 if it misses.
//! @search intersection, raycast, trace, bounds, aabb, volume, interior
//! @in origin default=0,0,2
//! @in direction default=0,0,-1 -- The distances are in lengths of this.
//! @out near -- 0 if the ray starts inside.
//! @in size default=1,1,1
//! @example origin=0.3,0,2 -> hit=true near=1.5 far=2.5
//! @example origin=0,1,0 direction=2,1,0 center=0,1,0 -> hit=true near=0 far=0.25
//! @example origin=0.6,0,2 -> hit=false near=0 far=0
//! @example origin=0,0,-2 -> hit=false near=0 far=0
//! @example origin=0,0,0 direction=0,0,0 -> hit=false near=0 far=0

struct RayBox {
    hit: bool,
    near: f32,
    far: f32,
}

// The slab method of Kay and Kajiya.
fn ray_box(origin: vec3f, direction: vec3f, size: vec3f, center: vec3f) -> RayBox {
    let pace = 1.0 / select(direction, vec3f(1e-20), abs(direction) < vec3f(1e-20));
    let middle = (center - origin) * pace;
    let reach = abs(0.5 * size * pace);
    let enter = middle - reach;
    let leave = middle + reach;
    let near = max(max(enter.x, enter.y), max(enter.z, 0.0));
    let far = min(min(leave.x, leave.y), leave.z);
    let hit = near <= far && any(direction != vec3f(0.0));
    return RayBox(hit, select(0.0, near, hit), select(0.0, far, hit));
}
