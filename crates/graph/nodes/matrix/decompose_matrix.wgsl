//! Decompose Matrix
//! The translation, rotation and scale that make up a matrix with no shear.
//! @search separate transform, matrix to euler
//! @out rotation -- About the fixed X, then Y, then Z axis.
//! @out scale -- Its x is negative if the matrix mirrors.
//! @example matrix=@compose_matrix(translation=1,2,3;rotation=0.3,-0.7,2;scale=2,3,4) -> translation=1,2,3 rotation=0.3,-0.7,2 scale=2,3,4
//! @example matrix=@compose_matrix(rotation=-2,0.4,1;scale=-2,1,3) -> rotation=-2,0.4,1 scale=-2,1,3
//! @example matrix=@matrix(x=0,0.6,0.8,0;y=0,0.8,-0.6,0;z=-1,0,0,0) -> rotation=0.6435011,1.570796,0 scale=1,1,1
//! @example matrix=@compose_matrix(scale=0,0,0) -> rotation=0,0,0 scale=0,0,0

struct Decomposed {
    translation: vec3f,
    rotation: vec3f,
    scale: vec3f,
}

fn matrix_scale(x: vec3f, y: vec3f, z: vec3f) -> vec3f {
    return vec3f(select(-length(x), length(x), dot(cross(x, y), z) >= 0.0), length(y), length(z));
}

fn matrix_angles(matrix: mat4x4f, scale: vec3f) -> vec3f {
    let shrink = select(1.0 / scale, vec3f(0.0), scale == vec3f(0.0));
    let x = matrix[0].xyz * shrink.x;
    let y = matrix[1].xyz * shrink.y;
    let z = matrix[2].xyz * shrink.z;
    let level = length(x.xy);
    // At a quarter turn about Y the other two turns share an axis, so X takes both.
    let about_x = select(safe_atan2(-z.y, y.y), safe_atan2(y.z, z.z), level > 1e-4);
    return vec3f(about_x, safe_atan2(-x.z, level), select(0.0, safe_atan2(x.y, x.x), level > 1e-4));
}

//! @inline
fn decompose_matrix(matrix: mat4x4f) -> Decomposed {
    let scale: vec3f = matrix_scale(matrix[0].xyz, matrix[1].xyz, matrix[2].xyz);
    return Decomposed(matrix[3].xyz, matrix_angles(matrix, scale), scale);
}
