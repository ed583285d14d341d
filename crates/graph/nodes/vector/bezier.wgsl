//! Bézier
//! A point on the cubic curve from A to D, which B and C pull toward themselves.
//! @search spline, path, cubic curve
//! @in c default=1
//! @in d default=1
//! @in t default=0.5 range=0..1
//! @out tangent -- The curve's direction there, as long as its speed.
//! @example a=0,0 b=0,2 c=3,2 d=4,-1 t=0.25 -> point=0.484375,1.109375 tangent=3.5625,2.8125
//! @example a=1 b=5 c=-2 d=3 t=1 -> point=3 tangent=15

struct OnBezier {
    point: T,
    tangent: T,
}

// De Casteljau's construction.
//! @inline
fn bezier(a: T, b: T, c: T, d: T, t: f32) -> OnBezier {
    let first: T = mix(a, b, t);
    let middle: T = mix(b, c, t);
    let last: T = mix(c, d, t);
    let early: T = mix(first, middle, t);
    let late: T = mix(middle, last, t);
    return OnBezier(mix(early, late, t), 3.0 * (late - early));
}
