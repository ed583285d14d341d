//! Bell Curve
//! A smooth hump that is 1 at Center and fades toward 0 on both sides.
//! @search gaussian, normal distribution, falloff, peak
//! @in x default=0.5
//! @in center default=0.5
//! @in width default=0.25 range=0..1 -- How wide it is at half its height.
//! @out out bounds=0..1.0001
//! @example x=0.5,0.625,0.3,9 -> 1,0.5,0.1695755,0
//! @example x=0.5,0.6 width=0 -> 1,0

fn bell(x: T, center: T, width: T) -> T {
    let away = min(abs(x - center) / max(abs(width), T(1e-20)), T(8.0));
    return exp2(-4.0 * away * away);
}
