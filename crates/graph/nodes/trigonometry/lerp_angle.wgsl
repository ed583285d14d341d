//! Lerp Angle
//! Goes from angle A to angle B the short way round, as T goes from 0 to 1.
//! @search mix angles, blend rotation
//! @in a angle
//! @in b default=1.5707964 angle
//! @in t default=0.5 range=0..1
//! @example a=0.5,6,-3 b=1.5,0.5,3 t=0.25 -> 0.75,6.195796,-3.070796

fn lerp_angle(a: T, b: T, t: T) -> T {
    return a + t * 3.14159265 * sawtooth_at((b - a) / 6.2831853);
}
