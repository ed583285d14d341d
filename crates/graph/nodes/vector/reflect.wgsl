//! Reflect
//! The direction in which a ray X leaves a mirror.
//! @search reflection, bounce, mirror
//! @unity Reflection
//! @in x -- It points toward the mirror.
//! @in normal default=0,1,0 -- A unit vector.
//! @example x=3 normal=1 -> -3
//! @example x=1,-2 normal=0.6,0.8 -> 2.2,-0.4
//! @example x=1,-2,3 normal=0,1,0 -> 1,2,3
//! @example x=1,2,3,4 normal=0.5,0.5,-0.5,0.5 -> -1,0,5,2

//! @when T == f32
fn reflect(x: T, normal: T) -> T {
    return x - 2.0 * x * normal * normal;
}

fn reflect(x: T, normal: T) -> T {
    return reflect(x, normal);
}
