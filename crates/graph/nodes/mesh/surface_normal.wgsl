//! Surface Normal
//! The unit normal that the surface is shaded with: as the graph left it at each vertex, and
//! reversed on a back face.
//! @search displaced normal, shading normal, two sided, world normal
//! @setting space world | object | view
//! @out out bounds=-1.001..1.001
//! @example -> 1,0,0
//! @example space=object -> 0,0,1
//! @example space=view -> 1,0,0

//! @when space == world
fn surface_normal() -> vec3f {
    return surface.normal;
}

//! @when space == object
fn surface_normal() -> vec3f {
    return unit_or_z((vec4f(surface.normal, 0.0) * host.world_from_object).xyz);
}

fn surface_normal() -> vec3f {
    return (host.view_from_world * vec4f(surface.normal, 0.0)).xyz;
}
