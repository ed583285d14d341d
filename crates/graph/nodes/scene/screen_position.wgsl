//! Screen Position
//! Where the point is on the screen, with Y running down.
//! @search screen uv, frag coord, window coordinates, pixel depth, ndc, clip position
//! @unity Screen Position -- Default is uv, Center is centered, Pixel is pixel, and Tiled is the fraction of square, all with Y down; Raw is uv times the W of clip
//! @out uv -- From (0, 0) at the top left to (1, 1).
//! @out centered -- From -1 to 1.
//! @out square -- From -1 to 1 down the screen, and at the same scale across it.
//! @out pixel -- In pixels from the top left.
//! @out depth -- The distance in front of the camera.
//! @out clip -- In clip space, before the division by W. Here Y runs up.
//! @example -> uv=0.4137931,0.637931 centered=-0.1724138,0.2758621 square=-0.3448276,0.2758621 pixel=82.75862,63.7931 depth=11.6 clip=-2,-3.2,1,11.6

struct ScreenPosition {
    uv: vec2f,
    centered: vec2f,
    square: vec2f,
    pixel: vec2f,
    depth: f32,
    clip: vec4f,
}

//! @inline
fn screen_position() -> ScreenPosition {
    let centered: vec2f = surface.screen_uv * 2.0 - 1.0;
    return ScreenPosition(
        surface.screen_uv,
        centered,
        centered * host.screen_size / host.screen_size.y,
        surface.screen_uv * host.screen_size,
        surface.depth,
        host.clip_from_view * (host.view_from_world * vec4f(surface.position, 1.0)),
    );
}
