//! Split
//! The components of a vector. Those that it lacks come from (0, 0, 0, 1).
//! @search separate, break, component mask, extract
//! @unity Split -- Unity gives 0 for every channel that the input lacks.
//! @in x any_width
//! @example x=1,2,3,4 -> x=1 y=2 z=3 w=4
//! @example x=@uv -> x=0.3 y=0.1 z=0 w=1
//! @example x=7 -> x=7 w=7

struct Split {
    x: f32,
    y: f32,
    z: f32,
    w: f32,
}

fn split(x: vec4f) -> Split {
    return Split(x.x, x.y, x.z, x.w);
}
