//! Premultiply
//! Multiplies a colour by its alpha, or divides that out again. With no alpha to divide by, the
//! colour stays as it is.
//! @search unpremultiply, associated alpha, straight alpha
//! @setting to premultiplied | straight
//! @in x default=0.8,0.3,0.1,0.5 color
//! @example x=0.8,0.3,0.1,0.5 -> 0.4,0.15,0.05,0.5
//! @example x=0.4,0.15,0.05,0.5 to=straight -> 0.8,0.3,0.1,0.5
//! @example x=0.4,0,0,0 to=straight -> 0.4,0,0,0

//! @when to == premultiplied
fn premultiply(x: vec4f) -> vec4f {
    return vec4f(x.rgb * x.a, x.a);
}

fn premultiply(x: vec4f) -> vec4f {
    return vec4f(x.rgb / select(1.0, x.a, x.a > 0.0), x.a);
}
