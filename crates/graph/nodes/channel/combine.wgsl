//! Combine
//! Vectors made of separate numbers.
//! @search append, merge, make, compose, join
//! @unity Combine
//! @example x=1 y=2 z=3 w=4 -> vec2=1,2 vec3=1,2,3 vec4=1,2,3,4
//! @example y=@time -> vec4=0,2,0,0

struct Combined {
    vec2: vec2f,
    vec3: vec3f,
    vec4: vec4f,
}

fn combine(x: f32, y: f32, z: f32, w: f32) -> Combined {
    return Combined(vec2f(x, y), vec3f(x, y, z), vec4f(x, y, z, w));
}
