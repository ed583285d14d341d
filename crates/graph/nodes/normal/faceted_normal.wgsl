//! Faceted Normal
//! The normal of the flat triangle as it is drawn, even after its vertices have moved.
//! @search flat shading, low poly, geometric normal, recalculate normal
//! @stage pixel
//! @setting space tangent | world
//! @out out bounds=-1.001..1.001
//! @example -> 0,0,1
//! @example space=world -> 1,0,0

fn facet_normal(position: vec3f, world_from_object: mat4x4f, view: vec3f) -> vec3f {
    let steps = pixel_steps(position, world_from_object);
    let normal = unit_or_z(cross(steps[1], steps[0]));
    return select(-normal, normal, dot(normal, view) >= 0.0);
}

//! @when space == tangent
//! @inline
fn faceted_normal() -> vec3f {
    let facet: vec3f = facet_normal(mesh.displaced_position, host.world_from_object, surface.view);
    return tangent_from_world(facet, surface.tangent, surface.bitangent, surface.normal);
}

fn faceted_normal() -> vec3f {
    return facet_normal(mesh.displaced_position, host.world_from_object, surface.view);
}
