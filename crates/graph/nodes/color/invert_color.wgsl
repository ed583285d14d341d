//! Invert Color
//! One minus each chosen channel.
//! @search negative, invert colour
//! @unity Invert Colors -- Unity's also takes the absolute value, and starts with no channel chosen
//! @in x default=0.8,0.3,0.1,1 color
//! @in red default=true
//! @in green default=true
//! @in blue default=true
//! @in alpha default=false
//! @example x=0.8,0.3,0.1,1 -> 0.2,0.7,0.9,1
//! @example x=0.8,0.3,0.1,1 green=false alpha=true -> 0.2,0.3,0.9,0

fn invert_color(x: vec4f, red: bool, green: bool, blue: bool, alpha: bool) -> vec4f {
    return select(x, 1.0 - x, vec4(red, green, blue, alpha));
}
