//! Color
//! A colour with alpha. It is picked in sRGB and reaches the graph as linear.
//! @search constant, colour, rgb, rgba
//! @unity Color
//! @role constant
//! @in value default=1,1,1,1 color
//! @example value=0.2,0.4,0.6,0.5 -> 0.2,0.4,0.6,0.5

fn color(value: vec4f) -> vec4f {
    return value;
}
