//! Exposure
//! Brightens or darkens a colour by photographic stops.
//! @search brightness, intensity, ev, hdr
//! @in x default=0.8,0.3,0.1 color
//! @in stops range=-5..5 -- Each doubles the light.
//! @example x=0.8,0.3,0.1 stops=-2 -> 0.2,0.075,0.025

fn exposure(x: vec3f, stops: f32) -> vec3f {
    return x * exp2(stops);
}
