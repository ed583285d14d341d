//! Channel Mixer
//! Makes each channel from shares of the input's red, green and blue.
//! @search color matrix, colour matrix, sepia, grade
//! @unity Channel Mixer
//! @in x default=0.8,0.3,0.1 color
//! @in red default=1,0,0 -- The shares that make the new red.
//! @in green default=0,1,0
//! @in blue default=0,0,1
//! @example x=0.8,0.3,0.1 red=0,1,1 green=0.5,0,0 blue=1,-1,2 -> 0.4,0.4,0.7

fn channel_mixer(x: vec3f, red: vec3f, green: vec3f, blue: vec3f) -> vec3f {
    return x * mat3x3f(red, green, blue);
}
