//! Append
//! The components of A, up to three of them, followed by those of B.
//! @search append vector, concatenate, extend, add alpha
//! @unity Append -- Take the output that is as wide as A and B together.
//! @in b any_width -- A single number repeats.
//! @example a=1 b=2,3,4 -> vec2=1,2 vec3=1,2,3 vec4=1,2,3,4
//! @example a=1,2 b=3,4 -> vec2=1,2 vec3=1,2,3 vec4=1,2,3,4
//! @example a=1,2,3 b=4 -> vec2=1,2 vec3=1,2,3 vec4=1,2,3,4
//! @example a=1,2,3,9 b=4,5 -> vec2=1,2 vec3=1,2,3 vec4=1,2,3,4

struct Appended {
    vec2: vec2f,
    vec3: vec3f,
    vec4: vec4f,
}

//! @when T == f32
//! @inline
fn append(a: T, b: vec4f) -> Appended {
    let x: f32 = a;
    let y: f32 = b.x;
    let z: f32 = b.y;
    let w: f32 = b.z;
    return Appended(vec2f(x, y), vec3f(x, y, z), vec4f(x, y, z, w));
}

//! @when T == vec2f
//! @inline
fn append(a: T, b: vec4f) -> Appended {
    let x: f32 = a.x;
    let y: f32 = a.y;
    let z: f32 = b.x;
    let w: f32 = b.y;
    return Appended(vec2f(x, y), vec3f(x, y, z), vec4f(x, y, z, w));
}

//! @inline
fn append(a: T, b: vec4f) -> Appended {
    let x: f32 = a.x;
    let y: f32 = a.y;
    let z: f32 = a.z;
    let w: f32 = b.x;
    return Appended(vec2f(x, y), vec3f(x, y, z), vec4f(x, y, z, w));
}
