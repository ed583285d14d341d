//! From Spherical
//! The vector that has two angles and a length.
//! @search spherical coordinates, direction from angles, spherical to cartesian
//! @in azimuth angle -- Around the Y axis, from +Z toward +X.
//! @in elevation angle -- Above the XZ plane.
//! @in radius default=1
//! @example -> 0,0,1
//! @example azimuth=2.5 elevation=-0.4 radius=3 -> 1.653688,-1.168255,-2.213706

fn from_spherical(azimuth: f32, elevation: f32, radius: f32) -> vec3f {
    let level = cos(elevation);
    return radius * vec3f(level * sin(azimuth), sin(elevation), level * cos(azimuth));
}
