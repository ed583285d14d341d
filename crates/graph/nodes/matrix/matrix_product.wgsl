//! Matrix Product
//! The matrix A times B, which transforms by B and then by A.
//! @search multiply matrices, concatenate transforms
//! @unity Multiply -- For two matrices.
//! @example a=@matrix(x=1,2,0,0;y=3,4,0,0) b=@matrix(x=0,-2,0,1;y=1,0,1,2;z=0,0,4,3) | split_matrix -> x=2,-2,2,5 y=4,-6,4,11 z=0,0,4,3 w=0,0,0,1

fn matrix_product(a: mat4x4f, b: mat4x4f) -> mat4x4f {
    return a * b;
}
