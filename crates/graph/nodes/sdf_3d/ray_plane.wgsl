//! Ray Plane
//! Where a ray meets an endless plane, from either side. The distance is 0 if it misses.
//! @search intersection, raycast, trace, floor, ground
//! @in origin default=0,1,0
//! @in direction default=0,-1,0 -- The distance is in lengths of this.
//! @in normal default=0,1,0
//! @in offset -- How far along the normal the plane is.
//! @example direction=0.6,-0.8,0 -> hit=true distance=1.25 point=0.75,0,0
//! @example direction=0,1,0 normal=0,2,0 offset=3 -> hit=true distance=2 point=0,3,0
//! @example direction=0,1,0 -> hit=false distance=0
//! @example direction=1,0,0 -> hit=false distance=0 point=0,1,0

struct RayPlane {
    hit: bool,
    distance: f32,
    point: vec3f,
}

fn ray_plane(origin: vec3f, direction: vec3f, normal: vec3f, offset: f32) -> RayPlane {
    let closing = dot(direction, normal);
    let along = (offset * length(normal) - dot(origin, normal)) / closing;
    let hit = abs(closing) > 1e-20 && along >= 0.0;
    let travel = select(0.0, along, hit);
    return RayPlane(hit, travel, origin + travel * direction);
}
