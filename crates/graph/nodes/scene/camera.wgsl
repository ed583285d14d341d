//! Camera
//! Where the camera is and which way it is turned, in world space, and its lens.
//! @search eye, forward, near plane, far plane, orthographic, field of view
//! @unity Camera -- Direction is forward, and Width and Height come from size; depth is always reversed, so Z Buffer Sign is -1
//! @out forward bounds=-1.001..1.001
//! @out right bounds=-1.001..1.001
//! @out up bounds=-1.001..1.001
//! @out size -- The width and height of what it sees; with perspective, at a distance of 1.
//! @example -> position=5,14,0 forward=0,-1,0 right=1,0,0 up=0,0,-1 near=1 far=100 size=4,2 orthographic=false

struct CameraFacts {
    position: vec3f,
    forward: vec3f,
    right: vec3f,
    up: vec3f,
    near: f32,
    far: f32,
    size: vec2f,
    orthographic: bool,
}

fn camera() -> CameraFacts {
    return CameraFacts(
        host.camera_position,
        -host.world_from_view[2].xyz,
        host.world_from_view[0].xyz,
        host.world_from_view[1].xyz,
        host.camera_range.x,
        host.camera_range.y,
        2.0 / vec2f(host.clip_from_view[0].x, host.clip_from_view[1].y),
        host.clip_from_view[2].w == 0.0,
    );
}
