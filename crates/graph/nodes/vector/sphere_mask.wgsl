//! Sphere Mask
//! 1 within a radius of a centre, fading to 0 outside it. With UVs the sphere is a circle.
//! @search proximity, spot, distance mask, radial falloff
//! @unity Sphere Mask
//! @in point default=mesh.uv0
//! @in center default=0.5
//! @in radius default=0.2 range=0..1
//! @in hardness default=0.8 range=0..1 -- The fade is 1 minus this wide.
//! @out out bounds=0..1
//! @example point=0.75 -> 0.75
//! @example point=0.68,0.74 -> 0.5
//! @example point=1,2,2 center=0,0,0 radius=2.75 hardness=0 -> 0.75
//! @example point=1,1,1,1 radius=0.9 hardness=0.5 -> 0.8
//! @example point=0.5,0.6 -> 1
//! @example point=0.5,0.75 radius=0.25 hardness=1 -> 1
//! @example point=0.5,0.76 radius=0.25 hardness=2 -> 0

fn sphere_mask(point: T, center: T, radius: f32, hardness: f32) -> f32 {
    return 1.0 - saturate((distance(point, center) - radius) / max(1.0 - hardness, 1e-9));
}
