//! SDF Bend
//! Curves space so that a shape along the X axis is bent into an arc toward +Y, and keeps its length.
//! Distances inside the bend are overstated, so march in shorter steps.
//! @search curve, arch, curl, deform
//! @in point default=mesh.position
//! @in angle angle default=1.5707964 -- The turn over one unit of length.
//! @example point=1,1,3 angle=1 -> 1.5707963,0,3
//! @example point=1,-0.5,0 angle=-2 -> 0.7853982,0.5,0
//! @example point=1,2,3 angle=0 -> 1,2,3

fn sdf_bend(point: vec3f, angle: f32) -> vec3f {
    // From the middle of the arc, in radii.
    let spoke = vec2f(1.0 - angle * point.y, angle * point.x);
    let along = select(safe_atan2(spoke.y, spoke.x) / angle, point.x, abs(angle) < 1e-5);
    // This is (1 - length(spoke)) / angle, in a form that holds as the angle nears 0.
    let above = (2.0 * point.y - angle * dot(point.xy, point.xy)) / (1.0 + length(spoke));
    return vec3f(along, above, point.z);
}
