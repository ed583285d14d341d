//! Matrix Times Vector
//! X, multiplied by as much of a matrix's top left corner as fits it. A column stands on the matrix's
//! right, and a row on its left.
//! @search multiply by matrix, linear map
//! @unity Multiply -- For a matrix and a vector. Make the vector as wide as the matrix first.
//! @setting vector column | row
//! @in x default=mesh.position
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) x=3 -> 6
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) x=1,2 -> 4,5
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) x=1,2,3 -> 4,11,14
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) x=1,2,3,4 -> 16,15,6,27
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) x=3 vector=row -> 6
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) x=1,2 vector=row -> 0,7
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) x=1,2,3 vector=row -> 0,10,16
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) x=1,2,3,4 vector=row -> 4,10,24,19

//! @when T == f32
fn matrix_times_vector(matrix: mat4x4f, x: T) -> T {
    return matrix[0].x * x;
}

//! @when vector == row and T == vec2f
fn matrix_times_vector(matrix: mat4x4f, x: T) -> T {
    return (vec4f(x, 0.0, 0.0) * matrix).xy;
}

//! @when vector == row and T == vec3f
fn matrix_times_vector(matrix: mat4x4f, x: T) -> T {
    return (vec4f(x, 0.0) * matrix).xyz;
}

//! @when vector == row
fn matrix_times_vector(matrix: mat4x4f, x: T) -> T {
    return x * matrix;
}

//! @when T == vec2f
fn matrix_times_vector(matrix: mat4x4f, x: T) -> T {
    return (matrix * vec4f(x, 0.0, 0.0)).xy;
}

//! @when T == vec3f
fn matrix_times_vector(matrix: mat4x4f, x: T) -> T {
    return (matrix * vec4f(x, 0.0)).xyz;
}

fn matrix_times_vector(matrix: mat4x4f, x: T) -> T {
    return matrix * x;
}
