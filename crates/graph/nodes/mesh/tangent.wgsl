//! Tangent
//! The unit vector along the surface that points to the right in its image. It is reversed on a back
//! face.
//! @search u direction, tbn, anisotropy
//! @unity Tangent Vector -- in Tangent it is (1, 0, 0); Unity's is not reversed on a back face
//! @setting space world | object | view
//! @out out bounds=-1.001..1.001
//! @example -> 0,0,-1
//! @example space=object -> 1,0,0
//! @example space=view -> 0,1,0

//! @when space == world
fn tangent() -> vec3f {
    return surface.tangent;
}

//! @when space == object
fn tangent() -> vec3f {
    return unit_or_z((host.object_from_world * vec4f(surface.tangent, 0.0)).xyz);
}

fn tangent() -> vec3f {
    return (host.view_from_world * vec4f(surface.tangent, 0.0)).xyz;
}
