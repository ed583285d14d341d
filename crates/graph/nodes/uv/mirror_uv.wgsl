//! Mirror UV
//! Reflects one side of a line onto the other. At angle 0 the left half is repeated on the right.
//! @search symmetry, fold, reflect
//! @in uv default=mesh.uv0
//! @in center default=0.5,0.5 -- A point on the line.
//! @in angle angle -- Turns the line clockwise.
//! @example uv=0.8,0.1 -> 0.2,0.1
//! @example uv=0.2,0.1 -> 0.2,0.1
//! @example uv=0.8,0.9 angle=1.5707964 -> 0.8,0.1

fn mirror_uv(uv: vec2f, center: vec2f, angle: f32) -> vec2f {
    let across = vec2f(cos(angle), sin(angle));
    return uv - 2.0 * max(dot(uv - center, across), 0.0) * across;
}
