//! Channel Mask
//! Keeps the chosen channels, and sets the others to 0.
//! @search isolate channels, zero channels
//! @unity Channel Mask
//! @in r default=true
//! @in g default=true
//! @in b default=true
//! @in a default=true
//! @example x=1 r=false -> 0
//! @example x=1,2 g=false -> 1,0
//! @example x=1,2,3 r=false b=false -> 0,2,0
//! @example x=1,2,3,4 g=false a=false -> 1,0,3,0

//! @when T == f32
fn channel_mask(x: T, r: bool, g: bool, b: bool, a: bool) -> T {
    return select(T(0.0), x, r);
}

//! @when T == vec2f
fn channel_mask(x: T, r: bool, g: bool, b: bool, a: bool) -> T {
    return select(T(0.0), x, vec2(r, g));
}

//! @when T == vec3f
fn channel_mask(x: T, r: bool, g: bool, b: bool, a: bool) -> T {
    return select(T(0.0), x, vec3(r, g, b));
}

fn channel_mask(x: T, r: bool, g: bool, b: bool, a: bool) -> T {
    return select(T(0.0), x, vec4(r, g, b, a));
}
