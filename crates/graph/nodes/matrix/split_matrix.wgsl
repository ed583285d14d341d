//! Split Matrix
//! The rows or the columns of a matrix.
//! @search separate matrix, break matrix
//! @unity Matrix Split -- Beyond a smaller matrix's size, ours has the identity where Unity has zeros.
//! @setting vectors rows | columns
//! @out x -- The first row or column.
//! @example -> x=1,0,0,0 y=0,1,0,0 z=0,0,1,0 w=0,0,0,1
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) -> x=2,1,0,3 y=-1,3,2,1 z=0,1,4,-2 w=1,0,2,5
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) vectors=columns -> x=2,-1,0,1 y=1,3,1,0 z=0,2,4,2 w=3,1,-2,5

struct MatrixVectors {
    x: vec4f,
    y: vec4f,
    z: vec4f,
    w: vec4f,
}

//! @when vectors == columns
fn split_matrix(matrix: mat4x4f) -> MatrixVectors {
    return MatrixVectors(matrix[0], matrix[1], matrix[2], matrix[3]);
}

//! @inline
fn split_matrix(matrix: mat4x4f) -> MatrixVectors {
    let rows: mat4x4f = transpose(matrix);
    return MatrixVectors(rows[0], rows[1], rows[2], rows[3]);
}
