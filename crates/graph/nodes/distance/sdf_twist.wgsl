//! SDF Twist
//! Winds space so that the shape measured at the new point is twisted about the Y axis. Distances are
//! then overstated, so march in shorter steps.
//! @search screw, spiral, helix, deform
//! @in point default=mesh.position
//! @in angle angle default=3.1415927 -- The turn over one unit of height.
//! @example point=1,0.5,0 -> 0,0.5,1

fn sdf_twist(point: vec3f, angle: f32) -> vec3f {
    return turn_about_y(point, -angle * point.y);
}
