//! Face Forward
//! X, reversed if it points away from a direction.
//! @search faceforward, two sided, flip toward
//! @in x default=surface.normal
//! @in toward default=surface.view -- The opposite of the incident ray that shading languages take.
//! @example x=1,2,3 toward=0,1,0 -> 1,2,3
//! @example x=1,2,3 toward=1,0,-1 -> -1,-2,-3
//! @example x=1,0,0 toward=0,1,0 -> 1,0,0

fn face_forward(x: vec3f, toward: vec3f) -> vec3f {
    return select(-x, x, dot(x, toward) >= 0.0);
}
