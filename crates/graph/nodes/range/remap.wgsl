//! Remap
//! Carries X from one range to another, without clamping. An empty first range gives the second's start.
//! @search map range, fit, rescale
//! @unity Remap
//! @in source default=-1,1 -- The range that X is in.
//! @in result default=0,1 -- The range to carry it to.
//! @example x=-1,0,2 -> 0,0.5,1.5
//! @example x=3 source=2,2 result=5,7 -> 5

fn remap(x: T, source: vec2f, result: vec2f) -> T {
    let span = source.y - source.x;
    let slope = select((result.y - result.x) / span, 0.0, span == 0.0);
    return result.x + (x - source.x) * slope;
}
