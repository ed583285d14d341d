// Runs from 0 up to 1 and back as x runs from 0 to 1.
fn ease_fold(x: T) -> T {
    return 1.0 - abs(2.0 * saturate(x) - 1.0);
}

// Makes an in-and-out curve of an ease-in of the folded x.
fn ease_unfold(eased: T, x: T) -> T {
    return select(0.5 * eased, 1.0 - 0.5 * eased, x > T(0.5));
}

// Ten doublings, shifted to start at exactly 0.
fn exponential_in(t: T) -> T {
    return (exp2(10.0 * t) - 1.0) / 1023.0;
}

// Christophe Schlick's bias, which takes 0.5 to the amount.
fn schlick_bias(t: T, amount: T) -> T {
    let middle = clamp(amount, T(1e-6), T(0.999999));
    return middle * t / (middle * t + (1.0 - middle) * (1.0 - t));
}
