//! Power
//! A raised to B. A negative A keeps its sign for a whole B, and gives 0 otherwise. 0 to the 0 is 1.
//! @search pow, exponent, gamma
//! @unity Power
//! @operator ^
//! @in a -- The base.
//! @in b default=2 -- The exponent.
//! @example a=9 b=0.5 -> 3
//! @example a=-2 b=2 -> 4
//! @example a=-2 b=3,4,0.5,-1 -> -8,16,0,-0.5
//! @example a=-3 b=4 -> 81
//! @example a=-2 b=5 -> -32
//! @example a=-2 b=6 -> 64
//! @example a=0.5 b=-2 -> 4
//! @example a=0 b=0,2,-1 -> 1,0,0
//! @example a=0 b=1.5 -> 0

//! @when b == 2
fn power(a: T, b: T) -> T {
    return a * a;
}

//! @when b == 3
fn power(a: T, b: T) -> T {
    return a * a * a;
}

//! @when b == 4
fn power(a: T, b: T) -> T {
    let square = a * a;
    return square * square;
}

//! @when b == 5
fn power(a: T, b: T) -> T {
    let square = a * a;
    return square * square * a;
}

//! @when b == 6
fn power(a: T, b: T) -> T {
    let square = a * a;
    return square * square * square;
}

//! @when a > 0 and a is fractional
fn power(a: T, b: T) -> T {
    return pow(a, b);
}

//! @when a > 0 and b is fractional
fn power(a: T, b: T) -> T {
    return pow(a, b);
}

//! @when a >= 0 and b > 0 and b is fractional
fn power(a: T, b: T) -> T {
    return select(T(0.0), pow(a, b), a > T(0.0));
}

fn power(a: T, b: T) -> T {
    let is_zero = a == T(0.0);
    let rough = pow(select(abs(a), T(1.0), is_zero), b);
    // A whole power of a whole number is whole, but a GPU's pow(10, 2) can be 99.99999.
    let size = select(rough, round(rough), (fract(a) + fract(b) == T(0.0)) & (b > T(0.0)));
    let signed = select(size, -size, fract(b * 0.5) == T(0.5));
    let of_negative = select(T(0.0), signed, b == floor(b));
    let of_zero = select(T(0.0), T(1.0), b == T(0.0));
    return select(select(size, of_negative, a < T(0.0)), of_zero, is_zero);
}
