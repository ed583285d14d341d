//! Refract
//! The direction of a ray X after it crosses into another medium, and how much light crosses. With the
//! Exact model, a ray that cannot cross is mirrored.
//! @search refraction, snell, glass, ior
//! @unity Refract -- Choose the model safe or critical_angle. These give the reflected share when a ray leaves the denser medium.
//! @setting model exact | safe | critical_angle
//! @in x default=0,0,-1 -- A unit vector toward the surface.
//! @in normal default=surface.normal -- A unit vector on the side that the ray comes from.
//! @in ior_in default=1 range=1..3 -- The index of refraction that the ray comes from. Air has 1.
//! @in ior_out default=1.5 range=1..3 -- The one that it goes into. Water has 1.33, and glass 1.5.
//! @out intensity -- The share of the light that crosses.
//! @example x=0.6,-0.8,0 normal=0,1,0 -> direction=0.4,-0.9165151,0 intensity=0.9561053
//! @example x=0.6,-0.8,0 normal=0,1,0 ior_in=1.5 ior_out=1 -> direction=0.9,-0.4358899,0 intensity=0.8858589
//! @example x=0.8,-0.6,0 normal=0,1,0 ior_in=1.5 ior_out=1 -> direction=0.8,0.6,0 intensity=0
//! @example x=0,-1,0 normal=0,1,0 ior_in=0 ior_out=0 -> direction=0,-1,0 intensity=1
//! @example x=1,0,0 normal=0,1,0 ior_out=1 -> direction=1,0,0 intensity=1
//! @example x=0.8,-0.6,0 normal=0,1,0 ior_in=0.5 model=safe -> direction=0.5333333,-0.8459052,0 intensity=0.9501696
//! @example x=0.6,-0.8,0 normal=0,1,0 ior_in=1.5 ior_out=1 model=safe -> direction=0.9,-0.4358899,0 intensity=0.1141411
//! @example x=0.8,-0.6,0 normal=0,1,0 ior_in=1.5 ior_out=1 model=safe -> direction=1.2,0,0 intensity=0
//! @example x=0.6,-0.8,0 normal=0,1,0 model=critical_angle -> direction=0.4,-0.9165151,0 intensity=0.9596928
//! @example x=0.8,-0.6,0 normal=0,1,0 ior_in=1.5 ior_out=1 model=critical_angle -> direction=0.8,0.6,0 intensity=1

struct Refracted {
    direction: vec3f,
    intensity: f32,
}

struct Crossing {
    direction: vec3f,
    reflected: f32,
    is_trapped: bool,
}

// Snell's law, and Fresnel's equations for unpolarised light.
fn cross_boundary(ray: vec3f, normal: vec3f, ratio: f32) -> Crossing {
    let facing = -dot(ray, normal);
    let square = 1.0 - ratio * ratio * (1.0 - facing * facing);
    let cosines = vec2f(abs(facing), sqrt(max(square, 0.0)));
    let waves = (ratio * cosines - cosines.yx) / max(ratio * cosines + cosines.yx, vec2f(1e-12));
    let direction = ratio * ray + (ratio * facing - cosines.y) * normal;
    return Crossing(direction, 0.5 * dot(waves, waves), square < 0.0);
}

// Schlick's estimate of what crosses into a denser medium; into a thinner one, what is reflected.
fn estimated_intensity(crossing: Crossing, facing: f32, ratio: f32) -> f32 {
    let head_on = (1.0 - ratio) / (1.0 + ratio);
    let away = 1.0 - facing;
    let entering = saturate((1.0 - head_on * head_on) * (1.0 - away * away * away * away * away));
    return select(entering, crossing.reflected, ratio > 1.0);
}

//! @when model == safe
fn refract(x: vec3f, normal: vec3f, ior_in: f32, ior_out: f32) -> Refracted {
    let ratio = max(ior_in, 1.0) / max(ior_out, 1.0);
    let crossing = cross_boundary(x, normal, ratio);
    let intensity = estimated_intensity(crossing, -dot(x, normal), ratio);
    return Refracted(crossing.direction, select(intensity, 0.0, crossing.is_trapped));
}

//! @when model == critical_angle
fn refract(x: vec3f, normal: vec3f, ior_in: f32, ior_out: f32) -> Refracted {
    let ratio = max(ior_in, 1.0) / max(ior_out, 1.0);
    let crossing = cross_boundary(x, normal, ratio);
    let direction = select(crossing.direction, reflect(x, normal), crossing.is_trapped);
    let intensity = estimated_intensity(crossing, -dot(x, normal), ratio);
    return Refracted(direction, select(intensity, 1.0, crossing.is_trapped));
}

fn refract(x: vec3f, normal: vec3f, ior_in: f32, ior_out: f32) -> Refracted {
    let crossing = cross_boundary(x, normal, max(ior_in, 0.001) / max(ior_out, 0.001));
    let direction = select(crossing.direction, reflect(x, normal), crossing.is_trapped);
    return Refracted(direction, select(1.0 - crossing.reflected, 0.0, crossing.is_trapped));
}
