//! Camera Angle
//! The direction from the object to the camera, as two angles in the object's space.
//! @search view angle, yaw, pitch
//! @out azimuth -- Around the Y axis, from +Z toward +X.
//! @out elevation -- Above the XZ plane.
//! @example -> azimuth=0.6435011 elevation=1.1760052

struct CameraAngle {
    azimuth: f32,
    elevation: f32,
}

//! @inline
fn camera_angle() -> CameraAngle {
    let eye: vec3f = (host.object_from_world * vec4f(host.camera_position, 1.0)).xyz;
    return CameraAngle(safe_atan2(eye.x, eye.z), safe_atan2(eye.y, length(eye.xz)));
}
