//! Inverse Matrix
//! The matrix that undoes another. If its determinant is 0 there is none, and the result is all zeros.
//! @search invert matrix
//! @example matrix=@matrix(x=2,1,0,3;y=-1,3,2,1;z=0,1,4,-2;w=1,0,2,5) | split_matrix -> x=0.4705882,-0.2205882,0.1911765,-0.1617647 y=0.2352941,0.2647059,-0.02941176,-0.2058824 z=-0.08823529,-0.03676471,0.1985294,0.1397059 w=-0.05882353,0.05882353,-0.1176471,0.1764706
//! @example matrix=@matrix(x=1,2,0,0;y=3,4,0,0) | split_matrix -> x=-2,1,0,0 y=1.5,-0.5,0,0 z=0,0,1,0 w=0,0,0,1
//! @example matrix=@matrix(x=1,2,0,0;y=2,4,0,0) | split_matrix -> x=0,0,0,0 y=0,0,0,0 z=0,0,0,0 w=0,0,0,0

// The cofactors as cross products of the columns, after Eric Lengyel.
fn inverse(matrix: mat4x4f) -> mat4x4f {
    let a = matrix[0];
    let b = matrix[1];
    let c = matrix[2];
    let d = matrix[3];
    let ab = cross(a.xyz, b.xyz);
    let cd = cross(c.xyz, d.xyz);
    let ab_w = a.xyz * b.w - b.xyz * a.w;
    let cd_w = c.xyz * d.w - d.xyz * c.w;
    let volume = dot(ab, cd_w) + dot(cd, ab_w);
    let rows = mat4x4f(
        vec4f(cross(b.xyz, cd_w) + cd * b.w, -dot(b.xyz, cd)),
        vec4f(cross(cd_w, a.xyz) - cd * a.w, dot(a.xyz, cd)),
        vec4f(cross(d.xyz, ab_w) + ab * d.w, -dot(d.xyz, ab)),
        vec4f(cross(ab_w, c.xyz) - ab * c.w, dot(c.xyz, ab)),
    );
    return transpose(rows) * select(0.0, 1.0 / volume, abs(volume) > 1e-30);
}
