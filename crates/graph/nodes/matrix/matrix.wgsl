//! Matrix
//! A matrix made of rows or columns. A smaller size takes the top left corner, and has the identity
//! elsewhere.
//! @search construct matrix, combine matrix, mat2, mat3, mat4
//! @unity Matrix Construction -- Choose the size in place of an output.
//! @unity Matrix 2x2 -- Choose the size 2x2.
//! @unity Matrix 3x3 -- Choose the size 3x3.
//! @unity Matrix 4x4
//! @setting vectors rows | columns
//! @setting size 4x4 | 3x3 | 2x2
//! @in x default=1,0,0,0 -- The first row or column.
//! @in y default=0,1,0,0
//! @in z default=0,0,1,0
//! @in w default=0,0,0,1
//! @example x=1,2,3,4 y=5,6,7,8 z=9,10,11,12 w=13,14,15,16 | split_matrix -> x=1,2,3,4 y=5,6,7,8 z=9,10,11,12 w=13,14,15,16
//! @example x=1,2,3,4 y=5,6,7,8 z=9,10,11,12 w=13,14,15,16 size=3x3 | split_matrix -> x=1,2,3,0 y=5,6,7,0 z=9,10,11,0 w=0,0,0,1
//! @example x=1,2,3,4 y=5,6,7,8 z=9,10,11,12 w=13,14,15,16 size=2x2 | split_matrix -> x=1,2,0,0 y=5,6,0,0 z=0,0,1,0 w=0,0,0,1
//! @example x=1,2,3,4 y=5,6,7,8 z=9,10,11,12 w=13,14,15,16 vectors=columns | split_matrix -> x=1,5,9,13 y=2,6,10,14 z=3,7,11,15 w=4,8,12,16
//! @example x=1,2,3,4 y=5,6,7,8 z=9,10,11,12 w=13,14,15,16 vectors=columns size=3x3 | split_matrix -> x=1,5,9,0 y=2,6,10,0 z=3,7,11,0 w=0,0,0,1
//! @example x=1,2,3,4 y=5,6,7,8 z=9,10,11,12 w=13,14,15,16 vectors=columns size=2x2 | split_matrix -> x=1,5,0,0 y=2,6,0,0 z=0,0,1,0 w=0,0,0,1
//! @example x=1,2,0,0 y=3,4,0,0 | matrix_times_vector x=1,10 -> 21,43

fn matrix_2x2(x: vec2f, y: vec2f) -> mat4x4f {
    return affine_matrix(vec3f(x, 0.0), vec3f(y, 0.0), vec3f(0.0, 0.0, 1.0), vec3f(0.0));
}

//! @when vectors == columns and size == 2x2
fn matrix(x: vec4f, y: vec4f, z: vec4f, w: vec4f) -> mat4x4f {
    return matrix_2x2(x.xy, y.xy);
}

//! @when vectors == columns and size == 3x3
fn matrix(x: vec4f, y: vec4f, z: vec4f, w: vec4f) -> mat4x4f {
    return affine_matrix(x.xyz, y.xyz, z.xyz, vec3f(0.0));
}

//! @when vectors == columns
fn matrix(x: vec4f, y: vec4f, z: vec4f, w: vec4f) -> mat4x4f {
    return mat4x4f(x, y, z, w);
}

//! @when size == 2x2
fn matrix(x: vec4f, y: vec4f, z: vec4f, w: vec4f) -> mat4x4f {
    return transpose(matrix_2x2(x.xy, y.xy));
}

//! @when size == 3x3
fn matrix(x: vec4f, y: vec4f, z: vec4f, w: vec4f) -> mat4x4f {
    return transpose(affine_matrix(x.xyz, y.xyz, z.xyz, vec3f(0.0)));
}

fn matrix(x: vec4f, y: vec4f, z: vec4f, w: vec4f) -> mat4x4f {
    return transpose(mat4x4f(x, y, z, w));
}
