//! Normal
//! The unit vector at right angles to the surface, as it was modelled.
//! @search facing
//! @unity Normal Vector -- in Tangent it is (0, 0, 1)
//! @setting space object | world | view
//! @out out bounds=-1.001..1.001
//! @example -> 0,0,1
//! @example space=world -> 1,0,0
//! @example space=view -> 1,0,0

//! @when space == object and stage == vertex
fn normal() -> vec3f {
    return mesh.normal;
}

//! @when space == object
fn normal() -> vec3f {
    return normalize(mesh.normal);
}

//! @when space == view
fn normal() -> vec3f {
    return normalize((vec4f(surface.rest_normal, 0.0) * host.world_from_view).xyz);
}

fn normal() -> vec3f {
    return normalize(surface.rest_normal);
}
