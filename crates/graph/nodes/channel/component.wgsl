//! Component
//! One component of X, chosen by a number that can change.
//! @search extract, pick channel, element at
//! @in x any_width
//! @in index range=0..3 whole -- 0 is x and 3 is w. It is rounded down, and kept within those.
//! @example x=5,6,7,8 index=-1 -> 5
//! @example x=5,6,7,8 index=1 -> 6
//! @example x=5,6,7,8 index=2.9 -> 7
//! @example x=5,6,7,8 index=9 -> 8

fn component(x: vec4f, index: f32) -> f32 {
    let pair = select(x.xy, x.zw, index >= 2.0);
    return select(pair.x, pair.y, index >= select(1.0, 3.0, index >= 2.0));
}
