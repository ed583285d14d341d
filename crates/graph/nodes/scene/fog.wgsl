//! Fog
//! The scene's fog at a point. Mix a colour toward the fog's by the amount.
//! @search haze, mist, atmosphere, aerial perspective
//! @unity Fog -- the position is in world space, and Density is amount
//! @in position default=surface.position -- In world space.
//! @out amount -- How much of the point it hides, from 0 to 1.
//! @example position=1,2,3 -> color=0.2,0.4,0.6 amount=0.5

struct FogAtPoint {
    color: vec3f,
    amount: f32,
}

//! @inline
fn fog(position: vec3f) -> FogAtPoint {
    let haze: vec4f = host.fog(position);
    return FogAtPoint(haze.rgb, haze.a);
}
