// Makes a cube from an image that was chosen in the page. It follows the renderer's filters.

fn face_axes(face: u32) -> mat3x3f {
    let side = 1.0 - 2.0 * f32(face % 2u);
    switch face / 2u {
        case 0u: { return mat3x3f(0.0, 0.0, -side, 0.0, -1.0, 0.0, side, 0.0, 0.0); }
        case 1u: { return mat3x3f(1.0, 0.0, 0.0, 0.0, 0.0, side, 0.0, side, 0.0); }
        default: { return mat3x3f(side, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, side); }
    }
}

// From an equirectangular image. The instance index is the face.
@fragment
fn unwrap(in: Varyings) -> @location(0) vec4f {
    let size = textureDimensions(linear);
    let on_face = in.position.xy / f32((size.x + 3u) / 4u) * 2.0 - 1.0;
    let toward = normalize(face_axes(in.instance) * vec3f(on_face, 1.0));
    let uv = vec2f(atan2(toward.x, -toward.z) / radians(360.0) + 1.5, acos(toward.y) / radians(180.0));
    let place = max(uv * vec2f(size) - 0.5, vec2f(0.0));
    var sum = vec4f(0.0);
    for (var at = 0u; at < 4u; at++) {
        let texel = vec2u(place) + vec2u(at % 2u, at / 2u);
        let share = 1.0 - abs(vec2f(texel) - place);
        sum += share.x * share.y * textureLoad(linear, vec2u(texel.x % size.x, min(texel.y, size.y - 1u)), 0);
    }
    return sum;
}

// From one square of a cross or a strip. The instance index is its column, plus 8 times its row,
// plus 64 if it is flipped from top to bottom rather than from left to right.
@fragment
fn mirror(in: Varyings) -> @location(0) vec4f {
    let size = textureDimensions(linear);
    let short = min(size.x, size.y);
    let side = select(short / 3u, short, max(size.x, size.y) == 6u * short);
    let is_vertical = in.instance >= 64u;
    let own = vec2u(in.position.xy);
    let flipped = select(own, side - 1u - own, vec2(!is_vertical, is_vertical));
    return textureLoad(linear, vec2u(in.instance % 8u, in.instance / 8u % 8u) * side + flipped, 0);
}
