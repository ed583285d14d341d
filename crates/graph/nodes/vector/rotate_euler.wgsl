//! Rotate by Euler Angles
//! Turns a vector about the fixed X, Y and Z axes, one after another, by the right-hand rule.
//! @search rotate xyz, yaw pitch roll, vector rotate
//! @setting order xyz | xzy | yxz | yzx | zxy | zyx
//! @in vector default=mesh.position
//! @in angles angle -- About X, Y and Z, whatever the order.
//! @example vector=1,0,0 angles=0,0,1.5707964 -> 0,1,0
//! @example vector=1,2,3 angles=0.3,-0.7,1.1 -> -1.575968,-0.838635,3.288315
//! @example vector=1,2,3 angles=0.3,-0.7,1.1 order=xzy -> -2.578232,1.355741,2.348337
//! @example vector=1,2,3 angles=0.3,-0.7,1.1 order=yxz -> -1.458544,-0.5680171,3.39853
//! @example vector=1,2,3 angles=0.3,-0.7,1.1 order=yzx -> -2.312129,-0.996062,2.768017
//! @example vector=1,2,3 angles=0.3,-0.7,1.1 order=zxy -> -3.205049,0.8315161,1.742482
//! @example vector=1,2,3 angles=0.3,-0.7,1.1 order=zyx -> -2.94899,1.292977,1.905694

//! @when order == xzy
fn rotate_euler(vector: vec3f, angles: vec3f) -> vec3f {
    return turn_about_y(turn_about_z(turn_about_x(vector, angles.x), angles.z), angles.y);
}

//! @when order == yxz
fn rotate_euler(vector: vec3f, angles: vec3f) -> vec3f {
    return turn_about_z(turn_about_x(turn_about_y(vector, angles.y), angles.x), angles.z);
}

//! @when order == yzx
fn rotate_euler(vector: vec3f, angles: vec3f) -> vec3f {
    return turn_about_x(turn_about_z(turn_about_y(vector, angles.y), angles.z), angles.x);
}

//! @when order == zxy
fn rotate_euler(vector: vec3f, angles: vec3f) -> vec3f {
    return turn_about_y(turn_about_x(turn_about_z(vector, angles.z), angles.x), angles.y);
}

//! @when order == zyx
fn rotate_euler(vector: vec3f, angles: vec3f) -> vec3f {
    return turn_about_x(turn_about_y(turn_about_z(vector, angles.z), angles.y), angles.x);
}

fn rotate_euler(vector: vec3f, angles: vec3f) -> vec3f {
    return turn_about_xyz(vector, angles);
}
