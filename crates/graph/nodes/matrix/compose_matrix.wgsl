//! Compose Matrix
//! The matrix that scales, then turns, then moves.
//! @search trs, combine transform, translation matrix, scale matrix, euler matrix
//! @in rotation angle -- About the fixed X, then Y, then Z axis.
//! @in scale default=1,1,1
//! @example translation=1,2,3 rotation=0,1.5707964,0 | apply_matrix vector=1,0,0 -> 1,2,2
//! @example translation=1,2,3 rotation=0.3,-0.7,1.1 scale=2,3,-1 | split_matrix -> x=0.6938589,-2.813275,0.01579353,1 y=1.363266,0.7910084,0.6825356,2 z=1.288435,0.678079,-0.7306816,3 w=0,0,0,1

fn compose_matrix(translation: vec3f, rotation: vec3f, scale: vec3f) -> mat4x4f {
    let x = turn_about_xyz(vec3f(scale.x, 0.0, 0.0), rotation);
    let y = turn_about_xyz(vec3f(0.0, scale.y, 0.0), rotation);
    let z = turn_about_xyz(vec3f(0.0, 0.0, scale.z), rotation);
    return affine_matrix(x, y, z, translation);
}
