//! Bitangent
//! The unit vector along the surface that points up its image. It is reversed on a back face.
//! @search binormal, v direction, tbn
//! @unity Bitangent Vector -- in Tangent it is (0, 1, 0); Unity's is not reversed on a back face
//! @setting space world | object | view
//! @out out bounds=-1.001..1.001
//! @example -> 0,1,0
//! @example space=object -> 0,1,0
//! @example space=view -> 0,0,1

//! @when space == world
fn bitangent() -> vec3f {
    return surface.bitangent;
}

//! @when space == object
fn bitangent() -> vec3f {
    return unit_or_z((host.object_from_world * vec4f(surface.bitangent, 0.0)).xyz);
}

fn bitangent() -> vec3f {
    return (host.view_from_world * vec4f(surface.bitangent, 0.0)).xyz;
}
