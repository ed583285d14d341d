//! Main Light
//! The sun, for shading of your own.
//! @search sun, directional light, light vector, light color
//! @unity Main Light Direction -- ours points toward the light, so negate it
//! @out direction bounds=-1.001..1.001 -- Toward the sun, in world space.
//! @out color -- That of a white matt surface which faces it.
//! @example -> direction=0.48,0.64,0.6 color=2,1,0.5

struct MainLight {
    direction: vec3f,
    color: vec3f,
}

fn main_light() -> MainLight {
    return MainLight(host.light_direction, host.light_color);
}
