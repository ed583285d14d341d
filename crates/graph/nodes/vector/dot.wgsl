//! Dot Product
//! The sum of the products of A's and B's components: for unit vectors, the cosine of their angle.
//! @search project
//! @unity Dot Product
//! @example a=1,2,3 b=4,-5,6 -> 12
//! @example a=2 b=3 -> 6
//! @example a=1,2 b=3 -> 9
//! @example a=1,2,3,4 b=2,0,-1,3 -> 11

//! @when T == f32
fn dot(a: T, b: T) -> f32 {
    return a * b;
}

fn dot(a: T, b: T) -> f32 {
    return dot(a, b);
}
