//! Gradient
//! The colour at X along a row of colour stops. Beyond the ends it is flat, and two stops at one
//! place make a hard edge.
//! @search color ramp, colour ramp, gradient map, colorize, palette, lut
//! @unity Gradient -- its keys are the stops; Fixed is blend steps with each colour moved one stop back
//! @unity Sample Gradient -- Time is x
//! @count 2..15 default=2
//! @editor gradient
//! @setting blend linear | smooth | oklab | steps
//! @in x default=mesh.uv0
//! @in at_# default=#% range=0..1 -- Where the stop is. Stops go in rising order.
//! @in color_# default=#%,#%,#%,1 color
//! @example -> 0.3,0.3,0.3,1
//! @example x=-1 at_1=0.2 color_1=1,0,0,0.5 -> 1,0,0,0.5
//! @example x=2 color_2=0,2,1,0 -> 0,2,1,0
//! @example count=3 x=0.625 color_2=1,0,0,1 color_3=0,0,1,0 -> 0.75,0,0.25,0.75
//! @example x=0.5 at_1=0.5 at_2=0.5 -> 1,1,1,1
//! @example x=0.49 at_1=0.5 at_2=0.5 -> 0,0,0,1
//! @example blend=smooth x=0.25 -> 0.15625,0.15625,0.15625,1
//! @example blend=oklab x=0.5 color_1=0,0,0,0 -> 0.125,0.125,0.125,0.5
//! @example blend=steps count=3 x=0.99 -> 0.5,0.5,0.5,1
//! @example blend=steps count=3 x=1 -> 1,1,1,1

// How far X has come from one stop to the next. Stops that cross make a hard edge.
fn between_stops(x: f32, low: f32, high: f32) -> f32 {
    return select(saturate((x - low) / max(high - low, 1e-20)), 1.0, x >= high);
}

fn stop_in_oklab(color: vec4f) -> vec4f {
    return vec4f(oklab_from_rgb(color.rgb), color.a);
}

//! @when blend == linear
fn gradient(
    x: f32,
    at_#: f32, color_#: vec4f,
) -> vec4f {
    var color = color_1;
    color = mix(color, color_#, between_stops(x, at_#<, at_#));
    return color;
}

//! @when blend == smooth
fn gradient(
    x: f32,
    at_#: f32, color_#: vec4f,
) -> vec4f {
    var color = color_1;
    color = mix(color, color_#, smoothstep(0.0, 1.0, between_stops(x, at_#<, at_#)));
    return color;
}

//! @when blend == oklab
fn gradient(
    x: f32,
    at_#: f32, color_#: vec4f,
) -> vec4f {
    var lab = stop_in_oklab(color_1);
    lab = mix(lab, stop_in_oklab(color_#), between_stops(x, at_#<, at_#));
    return vec4f(rgb_from_oklab(lab.xyz), lab.w);
}

//! @when blend == steps
fn gradient(
    x: f32,
    at_#: f32, color_#: vec4f,
) -> vec4f {
    var color = color_1;
    color = select(color, color_#, x >= at_#);
    return color;
}
