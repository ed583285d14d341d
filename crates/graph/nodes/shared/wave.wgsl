fn sawtooth_at(cycles: T) -> T {
    return 2.0 * (cycles - floor(cycles + 0.5));
}

fn triangle_at(cycles: T) -> T {
    return 2.0 * abs(sawtooth_at(cycles)) - 1.0;
}

fn square_at(cycles: T) -> T {
    return select(T(1.0), -T(1.0), fract(cycles) >= T(0.5));
}

// Whole cycles are dropped first, since a GPU's sine is poor far from 0.
fn sine_at(cycles: T) -> T {
    return sin(3.14159265 * sawtooth_at(cycles));
}
