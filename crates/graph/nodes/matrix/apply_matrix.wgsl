//! Apply Matrix
//! Transforms a vector by a matrix. A direction ignores translation, a normal stays a unit vector at
//! right angles to its surface, and a projected point is divided by its w.
//! @search transform point, transform direction, transform normal, perspective divide
//! @setting kind point | direction | normal | projected
//! @in vector default=mesh.position
//! @example matrix=@matrix(x=0,-2,0,1;y=1,0,1,2;z=0,0,4,3) vector=1,2,3 -> -3,6,15
//! @example matrix=@matrix(x=0,-2,0,1;y=1,0,1,2;z=0,0,4,3) vector=1,2,3 kind=direction -> -4,4,12
//! @example matrix=@matrix(x=0,-2,0,1;y=1,0,1,2;z=0,0,4,3) vector=1,2,3 kind=normal -> -0.6666667,0.6666667,0.3333333
//! @example matrix=@matrix(x=1,2,0,0;y=3,4,0,0) vector=1,2,3 kind=normal -> 0.3162278,0,0.9486833
//! @example matrix=@matrix(x=1,2,0,0;y=3,4,0,0) vector=0,0,0 kind=normal -> 0,0,0
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) vector=1,2,3 kind=projected -> 0.5833333,1,1
//! @example matrix=@matrix(w=0,0,1,0) vector=1,2,0 kind=projected -> 0,0,0

//! @when kind == direction
fn apply_matrix(matrix: mat4x4f, vector: vec3f) -> vec3f {
    return (matrix * vec4f(vector, 0.0)).xyz;
}

//! @when kind == normal
fn apply_matrix(matrix: mat4x4f, vector: vec3f) -> vec3f {
    let x = matrix[0].xyz;
    let y = matrix[1].xyz;
    let z = matrix[2].xyz;
    // The cofactors are the inverse transpose, but for a scale that may be negative.
    let normal = mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * vector;
    return direction_or(select(-normal, normal, dot(cross(x, y), z) >= 0.0), vec3f(0.0));
}

//! @when kind == projected
fn apply_matrix(matrix: mat4x4f, vector: vec3f) -> vec3f {
    let point = matrix * vec4f(vector, 1.0);
    return select(point.xyz / point.w, vec3f(0.0), point.w == 0.0);
}

fn apply_matrix(matrix: mat4x4f, vector: vec3f) -> vec3f {
    return (matrix * vec4f(vector, 1.0)).xyz;
}
