//! Polar to UV
//! Undoes Polar UV: the point at a distance from a centre and a turn around it. It unrolls a round
//! image.
//! @search inverse polar, cartesian, unwrap, unroll
//! @in polar default=mesh.uv0 -- Outward, in halves of a unit of UV, and turns clockwise from straight up.
//! @in center default=0.5,0.5
//! @example polar=0.5,0.25 -> 0.75,0.5
//! @example polar=1,-0.3975836 -> 0.2,0.9

fn polar_to_uv(polar: vec2f, center: vec2f) -> vec2f {
    let angle = polar.y * 6.2831853;
    return center + 0.5 * polar.x * vec2f(sin(angle), -cos(angle));
}
