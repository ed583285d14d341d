//! Transpose
//! A matrix with its rows and columns swapped. This undoes a pure rotation.
//! @search matrix transpose
//! @unity Matrix Transpose
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) | split_matrix -> x=2,-1,0,1 y=1,3,1,0 z=0,2,4,2 w=3,1,-2,5

fn transpose(matrix: mat4x4f) -> mat4x4f {
    return transpose(matrix);
}
