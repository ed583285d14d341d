//! Screen Size
//! How large the picture is.
//! @search resolution, viewport size, aspect ratio
//! @unity Screen -- Width and Height are size
//! @out size -- The width and height, in pixels.
//! @out pixel -- The width and height of one pixel, in screen UV.
//! @out aspect -- The width over the height.
//! @example -> size=200,100 pixel=0.005,0.01 aspect=2

struct ScreenSize {
    size: vec2f,
    pixel: vec2f,
    aspect: f32,
}

fn screen_size() -> ScreenSize {
    return ScreenSize(host.screen_size, 1.0 / host.screen_size, host.screen_size.x / host.screen_size.y);
}
