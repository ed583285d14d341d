//! Damped Wave
//! A sine wave that starts when X passes 0 and dies away, like a plucked string.
//! @search spring, wobble, shake, ring down
//! @in x default=0.1 -- The time since it was struck.
//! @in frequency default=3 range=0..10 -- Cycles for each 1 of X.
//! @in decay default=3 range=0..10 -- How fast it dies away.
//! @out out bounds=-1.001..1.001
//! @example x=-50,0.1,0.25,1.05 -> 0,0.70456,-0.4723666,0.0346681
//! @example x=0.3 frequency=1 decay=0,-2 -> 0.9510565,0.9510565

fn damped_wave(x: T, frequency: T, decay: T) -> T {
    let age = max(x, T(0.0));
    return sine_at(age * frequency) * exp(-age * max(decay, T(0.0)));
}
