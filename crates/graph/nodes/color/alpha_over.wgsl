//! Alpha Over
//! Lays a colour with alpha over another, as Porter and Duff's "over" does.
//! @search composite, layer, decal, stack
//! @setting alpha straight | premultiplied
//! @in base default=0.8,0.3,0.1,1 color
//! @in layer default=0.1,0.3,0.8,0.5 color
//! @example base=1,0,0,0.5 layer=0,0,1,0.6 -> 0.25,0,0.75,0.8
//! @example base=1,0,0,0 layer=0,0,1,0 -> 0,0,0,0
//! @example base=0.5,0,0,0.5 layer=0,0,0.6,0.6 alpha=premultiplied -> 0.2,0,0.6,0.8

//! @when alpha == premultiplied
fn alpha_over(base: vec4f, layer: vec4f) -> vec4f {
    return layer + base * (1.0 - layer.a);
}

fn alpha_over(base: vec4f, layer: vec4f) -> vec4f {
    let sum = mix(vec4f(base.rgb, 1.0) * base.a, vec4f(layer.rgb, 1.0), layer.a);
    return vec4f(sum.rgb / select(1.0, sum.a, sum.a > 0.0), sum.a);
}
