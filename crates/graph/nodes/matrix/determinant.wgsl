//! Determinant
//! How many times larger a matrix makes a volume. It is negative if the matrix mirrors.
//! @search matrix determinant, det
//! @unity Matrix Determinant
//! @example -> 1
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) -> 136
//! @example matrix=@matrix(x=1,2,0,0;y=3,4,0,0) -> -2

fn determinant(matrix: mat4x4f) -> f32 {
    return determinant(matrix);
}
