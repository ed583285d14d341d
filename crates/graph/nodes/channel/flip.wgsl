//! Flip
//! Changes the sign of the chosen channels.
//! @search negate channels, mirror axis
//! @unity Flip
//! @in r default=true
//! @example x=1 -> -1
//! @example x=1,2 r=false g=true -> 1,-2
//! @example x=1,2,3 b=true -> -1,2,-3
//! @example x=1,2,3,4 r=false g=true a=true -> 1,-2,3,-4

//! @when T == f32
fn flip(x: T, r: bool, g: bool, b: bool, a: bool) -> T {
    return select(x, -x, r);
}

//! @when T == vec2f
fn flip(x: T, r: bool, g: bool, b: bool, a: bool) -> T {
    return select(x, -x, vec2(r, g));
}

//! @when T == vec3f
fn flip(x: T, r: bool, g: bool, b: bool, a: bool) -> T {
    return select(x, -x, vec3(r, g, b));
}

fn flip(x: T, r: bool, g: bool, b: bool, a: bool) -> T {
    return select(x, -x, vec4(r, g, b, a));
}
