//! Tone Map
//! Brings very bright colours into 0..1 gently, where the screen would cut them off.
//! @search hdr, aces, reinhard, filmic, pbr neutral, tonemap
//! @setting curve neutral | aces | reinhard
//! @in x default=4,1.5,0.5 color
//! @out out bounds=0..1.001
//! @example x=0.5,0.3,0.2 -> 0.46,0.26,0.16
//! @example x=4,1.5,0.05 -> 0.9832831,0.554998,0.3065926
//! @example x=-1,0,0 -> 0,0,0
//! @example x=20,0.18,-1 curve=aces -> 1,0.2668989,0
//! @example x=3,1,-1 curve=reinhard -> 0.75,0.5,0

// Khronos PBR Neutral, which keeps hues, and changes little below 0.8.
//! @when curve == neutral
fn tone_map(x: vec3f) -> vec3f {
    let light = max(x, vec3f(0.0));
    let span = channel_span(light);
    let toe = min(span.x, 0.08);
    let color = max(light - (toe - toe * toe / 0.16), vec3f(0.0));
    let peak = max(channel_span(color).y, 0.76);
    let squeezed = 1.0 - 0.0576 / (peak - 0.52);
    return squeezed * mix(vec3f(1.0), color / peak, 1.0 / (1.0 + 0.15 * (peak - squeezed)));
}

// Krzysztof Narkowicz's fit to the ACES film curve.
//! @when curve == aces
fn tone_map(x: vec3f) -> vec3f {
    let light = clamp(x, vec3f(0.0), vec3f(100.0));
    return saturate(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14));
}

//! @when curve == reinhard
fn tone_map(x: vec3f) -> vec3f {
    let light = max(x, vec3f(0.0));
    return light / (1.0 + light);
}
